"""A club's teams. Each has its own name and badge, which follow the club's for its season."""

from collections.abc import Iterable
from functools import partial

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from canonniers_site import data_folder
from canonniers_site.accounts.models import User
from leagues.common.locks import changed
from leagues.common.permissions import captains
from leagues.models import Club, Competition, Entry, Merger
from leagues.models.entries import team_name
from leagues.rules.names import name_key


def _looks(club: Club, number: int) -> dict[str, str]:
    same = ("name_key", "town", "kind", "main_colour", "second_colour")
    own = {"name": team_name(club.name, number), "crest": club.crest.name or ""}
    own["short_name"] = club.short_name and team_name(club.short_name, number)
    return {field: getattr(club, field) for field in same} | own | {"club_slug": club.slug}


def team_of(club: Club, competition: Competition, number: int = 1) -> Entry:
    """Unsaved."""
    if competition.is_for_people:
        raise ValidationError(_("This competition is for players, not for clubs."))
    return Entry(competition=competition, club=club, number=number, **_looks(club, number))


def next_team(competition: Competition, club: Club) -> Entry:
    if club.archived_at:
        raise ValidationError(_("%(club)s is archived.") % {"club": club})
    taken = set(competition.entries.filter(club=club).values_list("number", flat=True))
    return team_of(club, competition, min(set(range(1, len(taken) + 2)) - taken))


def successor(old: Entry, competition: Competition) -> Entry | None:
    """The same club's team in another competition, if the club is still there."""
    if old.club is None or competition.is_for_people:
        return None
    club = unions_in(competition.federation_id).get(old.club.pk, old.club)
    return None if club.archived_at else next_team(competition, club)


def unions_in(federation: int | None) -> dict[int, Club]:
    """For the id of each club that has joined with another, the club that they now are."""
    if federation is None:
        return {}
    unions = Merger.objects.filter(federation=federation, kind=Merger.Kind.UNION)
    now: dict[int, Club] = {}
    for union in unions.select_related("into").prefetch_related("clubs"):  # the latest first
        assert union.into
        now |= {each.pk: now.get(union.into.pk, union.into) for each in union.clubs.all()}
    return now


def one_for_each_union(teams: list[Entry], competition: Competition) -> list[Entry]:
    """Clubs that have joined go on in the places of whichever of them comes first here."""
    unions, first = unions_in(competition.federation_id), dict[Club, int | None]()
    return [
        team
        for team in teams
        if (union := unions.get(team.club_id or 0)) is None
        or first.setdefault(union, team.club_id) == team.club_id
    ]


def history_of(club: Club) -> QuerySet[Entry]:
    """The teams that keep the name and the badge that they played under."""
    return club.entries.filter(Q(competition__status="finished") | ~Q(former_slug=""))


def update_entries(club: Club, rewriting: QuerySet[Competition] | None = None) -> None:
    """After any change to a club that its competitions show. `rewriting` their history too."""
    stored, history = Club.objects.get(pk=club.pk), history_of(club)
    if rewriting is not None:
        history = history.exclude(competition__in=rewriting)
    frozen = set(history.values_list("pk", flat=True))
    crests = set(club.entries.values_list("crest", flat=True))
    for competition in Competition.objects.filter(entries__club=club).distinct().order_by("pk"):
        changed(competition)
        teams = competition.entries.filter(club=club)
        for team in teams:
            looks = _looks(stored, team.number) | {"former_slug": ""}
            names = {name_key(looks["name"]), name_key(team.name)}
            if len(names) > 1:  # files will have either
                team.aliases = sorted({*team.aliases, *names, name_key(str(team))})
            if team.pk in frozen:
                former = "" if team.crest_key == stored.slug else team.crest_key
                looks = {"kind": stored.kind, "club_slug": stored.slug, "former_slug": former}
            teams.filter(pk=team.pk).update(**looks, aliases=team.aliases)
        competition.entries.all().mark_namesakes()
    discard_unused_crests(crests - {stored.crest.name})


def discard_unused_crests(names: Iterable[str]) -> None:
    def delete(name: str) -> None:
        with data_folder.lock("uploads"):  # a backup under way may still need it
            Club.crest.field.storage.delete(name)

    for name in filter(None, names):
        if not (Entry.objects.filter(crest=name) or Club.objects.filter(crest=name)):
            transaction.on_commit(partial(delete, name))


def clubs_to_enter(competition: Competition, user: User | None) -> QuerySet[Club]:
    """A captain's clubs, each with `is_entered` and `is_waiting`."""
    entered = competition.entries.filter(club=OuterRef("pk"))
    waiting = entered.filter(status__in=Entry.UNCONFIRMED)
    return captains.all(user).annotate(is_entered=Exists(entered), is_waiting=Exists(waiting))
