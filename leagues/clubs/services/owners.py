"""Whose a typed club is: an organiser's, a federation's or, with neither, the operator's."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, QuerySet

from canonniers_site.accounts.models import User
from leagues.models import Club, Competition, Entry, Federation
from leagues.models.clubs import ClubQuerySet


class Owner(NamedTuple):
    keeper: User | None = None
    federation: Federation | None = None

    @classmethod
    def of(cls, competition: Competition, or_else: User | None = None) -> "Owner":
        if competition.federation:
            return cls(federation=competition.federation)
        return cls(competition.organiser or or_else)

    def competitions(self) -> QuerySet[Competition]:
        if self.federation:
            return self.federation.competitions.all()
        return Competition.objects.without_friendlies().filter(
            organiser=self.keeper, federation=None
        )

    def own_clubs(self) -> ClubQuerySet:
        own = Club.objects.filter(**self._asdict())
        # A club whose keeper deleted their account is archived, and is not the operator's for that.
        return own if any(self) else own.filter(archived_at=None)

    def typed_clubs(self) -> ClubQuerySet:
        """Its own, and those that it shares with whoever ran its competitions before."""
        entered = Entry.objects.filter(competition__in=self.competitions() if any(self) else ())
        at_hand = Q(pk__in=self.own_clubs()) | Q(pk__in=entered.values("club"))
        return Club.objects.filter(at_hand, kind=Club.Kind.TYPED)


def _taking_part_in(competitions: QuerySet[Competition]) -> Q:
    teams = Entry.objects.filter(competition__in=competitions)
    return (
        Q(pk__in=teams.exclude(club=None).values("club"))
        | Q(pk__in=teams.filter(roster__member__club__isnull=False).values("roster__member__club"))
        | Q(pk__in=competitions.exclude(club=None).values("club"))
    )


def pass_clubs_on(moved: Collection[Competition], to: Owner) -> list[Club]:
    """Once these competitions are `to`'s, so are the typed clubs that play in nobody else's.

    Gives those that stay because `to` has one of that name.
    """
    theirs = _taking_part_in(Competition.objects.filter(pk__in=[each.pk for each in moved]))
    elsewhere = _taking_part_in(Competition.objects.exclude(pk__in=to.competitions()))
    free = Club.objects.filter(theirs, kind=Club.Kind.TYPED).exclude(elsewhere)
    clubs = free.exclude(pk__in=to.own_clubs())
    taken = set(to.own_clubs().filter(kind=Club.Kind.TYPED).values_list("name_key", "town_key"))
    staying = []
    for club in [*clubs, *Club.objects.filter(merged_into__in=clubs)]:
        if (club.name_key, club.town_key) in taken:
            staying.append(club)
        else:
            taken.add((club.name_key, club.town_key))
            Club.objects.filter(pk=club.pk).update(**to._asdict())
    return staying
