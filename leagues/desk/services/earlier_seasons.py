"""Giving a competition its past: seasons that were imported, and winners that are only names."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from leagues.clubs.services.owners import Owner
from leagues.common import log
from leagues.common.barred_names import refuse_barred_name
from leagues.common.locks import changing, organising, other_seasons_changed
from leagues.common.permissions import owns
from leagues.models import Club, Competition, Entry, PastWinner
from leagues.register.services import admission
from leagues.rules.names import name_key


def candidates(competition: Competition, by: User) -> QuerySet[Competition]:
    near = Q(federation=None, organiser=by) | Q(federation=competition.federation_id or 0)
    last_of_theirs = owns.among(by, Competition.objects.without_friendlies()).filter(
        near, next_season=None
    )
    others = last_of_theirs.exclude(pk__in=[each.pk for each in competition.seasons()])
    return others.exclude(status=Competition.Status.ENTRIES)


@transaction.atomic
def link(earlier: Competition, competition: Competition, by: User) -> list[Club]:
    """Before the first of its seasons, and in its federation. Gives the clubs that were merged."""
    owns.require(by, first := competition.seasons()[0])
    with changing(first):
        if first.previous_season_id or not candidates(first, by).contains(earlier):
            raise ValidationError(_("%(name)s cannot be linked here.") % {"name": earlier})
        merged = []
        if first.federation and not earlier.federation_id:
            merged = admission.bring_in(earlier, first.federation, by)
        first.previous_season = earlier
        first.save(update_fields=["previous_season"])
        log.write(first, "season_linked", by, competition=_name_of(earlier, first))
        other_seasons_changed(first)
        return merged


def _name_of(other: Competition, reader: Competition) -> str:
    """An unlisted season is not named in another's log."""
    return other.name if other.listed or not reader.listed else "…"


def unlink(competition: Competition, by: User) -> None:
    owns.require(by, competition)
    with changing(competition):
        if earlier := competition.previous_season:
            other_seasons_changed(competition)
            competition.previous_season = None
            competition.save(update_fields=["previous_season"])
            log.write(
                competition, "season_unlinked", by, competition=_name_of(earlier, competition)
            )


def past_winners(competition: Competition) -> QuerySet[PastWinner]:
    return PastWinner.objects.filter(competition__in=competition.seasons())


def set_past_winners(competition: Competition, by: User, lines: Sequence[tuple[str, str]]) -> None:
    """Each is a season and a name. One that a single club of theirs bears goes in its honours."""
    with organising(competition, by):
        entered = Entry.objects.admitted().filter(competition__in=competition.seasons())
        typed = Owner.of(competition).typed_clubs()
        known = Club.objects.filter(Q(pk__in=entered.values("club")) | Q(pk__in=typed))
        bearers: dict[str, set[int]] = {}
        for key, pk, merged_into in known.values_list("name_key", "pk", "merged_into"):
            bearers.setdefault(key, set()).add(merged_into or pk)
        before = {(each.season, each.name): each for each in past_winners(competition)}
        past_winners(competition).exclude(
            pk__in=[before[line].pk for line in lines if line in before]
        ).delete()
        for season, name in (line for line in dict.fromkeys(lines) if line not in before):
            refuse_barred_name(competition, name)
            clubs = bearers.get(name_key(name), set())
            club = min(clubs) if len(clubs) == 1 else None
            competition.past_winners.create(season=season, name=name, club_id=club)
