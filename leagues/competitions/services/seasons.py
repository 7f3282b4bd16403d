"""Next season: the same settings and clubs, with promotion and relegation between divisions."""

import re
from contextlib import suppress
from datetime import date, timedelta
from itertools import chain, pairwise
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max, Min
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.core import long_writes
from leagues.clubs.services import typed_names
from leagues.clubs.services.teams import one_for_each_union
from leagues.common import log
from leagues.common.locks import changing, organising, other_seasons_changed, takes_long
from leagues.common.permissions import may_find, may_organise
from leagues.common.slugs import save_with_slug
from leagues.competitions.services import draw, entries
from leagues.models import Competition, Entry, options
from leagues.stages import progress
from leagues.stages.formats import Format

GROUPS = (
    options.EntryOptions,
    options.CalendarOptions,
    options.MatchOptions,
    options.FormatOptions,
    options.RankingOptions,
)
YEARS = re.compile(r"\b(19|20)\d\d([-–/]\d\d(\d\d)?)?\b")
DATED = {"first_date", "entry_deadline", "roster_lock", "skipped_dates"}
CARRIED = [
    field.name for group in GROUPS for field in group._meta.fields if field.name not in DATED
]


def next_name(name: str, first_date: date) -> str:
    """“Ligue 2026-27” becomes “Ligue 2027-28”, and a name with no year gains one."""

    def bump(years: re.Match[str]) -> str:
        return re.sub(r"\d+", lambda n: str(int(n[0]) + 1).zfill(len(n[0]))[-len(n[0]) :], years[0])

    renamed = YEARS.sub(bump, name)
    return renamed if renamed != name else f"{name[:95]} {first_date.year}"


def without_years(name: str) -> str:
    """What a competition's seasons have in common."""
    return " ".join(YEARS.sub("", name).split()).strip(" -–") or name


def findable(linked: list[Competition], shown: Competition, user: User | None) -> list[Competition]:
    """The link of one unlisted competition does not lead to another."""
    unlisted = [each.pk for each in linked if not each.listed and each != shown]
    allowed = set(may_find.all(user).filter(pk__in=unlisted)) if unlisted else set()
    return [each for each in linked if each.pk not in unlisted or each in allowed]


def uneven_exchanges(pyramid: list[Competition]) -> list[tuple[Competition, Competition]]:
    """Neighbouring divisions, the upper first, that would change size."""
    return [(up, down) for up, down in pairwise(pyramid) if up.relegated != Format(down).going_up]


def suggested_start(competition: Competition) -> date:
    """On the same weekday: a year on if its name has a year, or else soon after this season."""
    today = timezone.localdate()
    span = competition.fixtures.aggregate(first=Min("starts_at"), last=Max("starts_at"))
    first, last = (
        timezone.localdate(span[end], competition.zone) if span[end] else today
        for end in ("first", "last")
    )
    weeks = (max(last, today) - first).days // 7 + 3
    return first + timedelta(weeks=max(weeks, 52 if YEARS.search(competition.name) else 0))


class Exchange(NamedTuple):
    up: list[Entry]
    staying: list[Entry]
    down: list[Entry]


def exchange_of(division: Competition, *, is_top: bool = False, is_last: bool = False) -> Exchange:
    places = division.entries.admitted().filter(replaced_by=None)
    ranked = places.order_by("final_rank", "name_key", "number")
    teams = [entry for entry in ranked if entry.status == Entry.Status.CONFIRMED]
    up = [] if is_top else _promoted(division, teams)
    safe = max(len(ranked) - (0 if is_last else division.relegated), 0)
    staying, down = ([e for e in part if e not in up] for part in (teams[:safe], teams[safe:]))
    return Exchange(up, staying, down)


def next_teams(pyramid: list[Competition]) -> list[list[Entry]]:
    """Each division's teams for next season, the best first."""
    exchanges = [
        exchange_of(each, is_top=each is pyramid[0], is_last=each is pyramid[-1])
        for each in pyramid
    ]
    nobody = Exchange([], [], [])
    divisions = [
        [*above.down, *own.staying, *below.up]
        for above, own, below in zip(
            [nobody, *exchanges], exchanges, [*exchanges[1:], nobody], strict=False
        )
    ]
    going_on = set(one_for_each_union(list(chain(*divisions)), pyramid[0]))
    return [[team for team in division if team in going_on] for division in divisions]


def _promoted(division: Competition, teams: list[Entry]) -> list[Entry]:
    """The winner of the play-offs ranks next. The place of a team that has left passes down."""
    format_ = Format(division)
    return teams[: format_.going_up if format_.last.has_a_winner else division.promoted]


def rank_anew(pyramid: list[Competition]) -> list[Competition]:
    """A season that an earlier release ended may have play-offs to play, or a tie to break.

    Those are returned, and left as they are until their organiser reopens them.
    """
    undecided = []
    for division in pyramid:
        if division.status == Competition.Status.FINISHED and not _stays_finished(division):
            undecided.append(division)
        division.refresh_from_db(fields=["status", "version"])
    return undecided


def _stays_finished(division: Competition) -> bool:
    with long_writes.atomic(is_long=takes_long(division)):
        # A refusal means that the knock-out would now be another one: what was played stands.
        with suppress(ValidationError), changing(division):
            progress.advance(division)
        is_finished = division.status == Competition.Status.FINISHED
        transaction.set_rollback(not is_finished)
    return is_finished


def reopen(competition: Competition, by: User) -> None:
    with organising(competition, by):
        progress.advance(competition)


class Move(NamedTuple):
    entry: Entry
    """Next season's."""
    to: Competition


def misplaced(competition: Competition) -> list[Move]:
    """The teams that next season has in another division than this one's results now call for."""
    pyramid = Competition.objects.get(pk=competition.pk).divisions()
    successors = [getattr(division, "next_season", None) for division in pyramid]
    if (
        not all(each.status == Competition.Status.FINISHED for each in pyramid)
        or None in successors
    ):
        return []
    free = list(Entry.objects.filter(competition__in=successors).select_related("competition"))
    homeless = []
    for successor, teams in zip(filter(None, successors), next_teams(pyramid), strict=True):
        for team in teams:
            there = (
                each for each in free if (each.origin, each.competition) == (team.origin, successor)
            )
            if entry := next(there, None):
                free.remove(entry)
            else:
                homeless.append((team.origin, successor))
    moves = []
    for origin, successor in homeless:
        if entry := next((each for each in free if each.origin == origin), None):
            free.remove(entry)
            moves.append(Move(entry, successor))
    return moves


def can_mend(moves: list[Move], by: User) -> bool:
    touched = {each for move in moves for each in (move.entry.competition, move.to)}
    return bool(moves) and all(may_organise(by, each) and not each.has_begun() for each in touched)


def mend_next(competition: Competition, by: User) -> None:
    """A division that is drawn already goes back to taking entries."""
    with long_writes.atomic(is_long=any(map(takes_long, competition.divisions()))):
        _move(misplaced(competition), by)


def _move(moves: list[Move], by: User) -> None:
    for division in {each for move in moves for each in (move.entry.competition, move.to)}:
        if division.is_drawn:
            draw.take_back(division, by)
    for entry, to in moves:
        typed_names.carry_over(entry, to)  # while it still has its roster
        with organising(entry.competition, by):
            Entry.objects.filter(pk=entry.pk).delete()
    for entry, to in moves:
        with organising(to, by):
            entries.carry_over(entry, to, by)
            log.write(to, "changed_division", by, club=entry)


def start_next(
    competition: Competition, by: User, first_date: date, listed: bool | None = None
) -> Competition:
    """For every division at once. A club with a captain is invited, since it must consent again.

    Unless `listed` says otherwise, each division is listed if it was.
    """
    pyramid = competition.divisions()
    if undecided := rank_anew(pyramid):
        raise ValidationError(_("%(name)s is not finished yet.") % {"name": undecided[0]})
    teams = Entry.objects.filter(competition__in=pyramid).count()
    with long_writes.atomic(is_long=takes_long(competition, teams)):
        return _start_each(pyramid, by, first_date, listed)[competition]


def _start_each(
    pyramid: list[Competition], by: User, first_date: date, listed: bool | None
) -> dict[Competition, Competition]:
    above = None
    successors = {}
    for division, teams in zip(pyramid, next_teams(pyramid), strict=True):
        with organising(division, by):
            if division.status != Competition.Status.FINISHED:
                raise ValidationError(_("%(name)s is not finished yet.") % {"name": division})
            if Competition.objects.filter(previous_season=division).exists():
                raise ValidationError(_("The next season has already been started."))
            above = _successor(division, first_date, above, len(teams), listed)
            successors[division] = above
            for entry in teams:
                entries.carry_over(entry, above, by)
    return successors


def _successor(
    old: Competition, first_date: date, above: Competition | None, teams: int, listed: bool | None
) -> Competition:
    new = Competition(
        name=next_name(old.name, first_date),
        organiser=old.organiser,
        federation=old.federation,
        club=old.club,
        place=old.place,
        description=old.description,
        days_between_meetings=old.days_between_meetings,
        listed=old.listed if listed is None else listed,
        first_date=first_date,
        previous_season=old,
        division_above=above,
        **{name: getattr(old, name) for name in CARRIED},
    )
    new.entry_limit = max(new.entry_limit, teams)
    save_with_slug(new, unguessable=not new.listed)
    new.co_organisers.set(old.co_organisers.all())
    other_seasons_changed(new)
    return new
