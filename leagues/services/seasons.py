"""Next season: the same settings and clubs, with promotion and relegation between divisions."""

import re
from datetime import date, timedelta
from itertools import pairwise

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max, Min
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from leagues.models import Club, Competition, Entry, options
from leagues.services import entries, typed_names
from leagues.services.guards import organising
from leagues.services.slugs import save_with_slug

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


def chain(competition: Competition, before: str, after: str) -> list[Competition]:
    """The competitions linked to this one through a pair of attributes, first to last."""
    linked = [competition]
    while (earlier := getattr(linked[0], before, None)) and earlier not in linked:
        linked.insert(0, earlier)
    while (later := getattr(linked[-1], after, None)) and later not in linked:
        linked.append(later)
    return linked


def divisions(competition: Competition) -> list[Competition]:
    return chain(competition, "division_above", "division_below")


def seasons(competition: Competition) -> list[Competition]:
    return chain(competition, "previous_season", "next_season")


def next_name(name: str, first_date: date) -> str:
    """“Ligue 2026-27” becomes “Ligue 2027-28”, and a name with no year gains one."""

    def bump(years: re.Match[str]) -> str:
        return re.sub(r"\d+", lambda n: str(int(n[0]) + 1).zfill(len(n[0]))[-len(n[0]) :], years[0])

    renamed = YEARS.sub(bump, name)
    return renamed if renamed != name else f"{name[:95]} {first_date.year}"


def uneven_exchanges(pyramid: list[Competition]) -> list[tuple[Competition, Competition]]:
    """Neighbouring divisions, the upper first, that would change size."""
    return [(up, down) for up, down in pairwise(pyramid) if up.relegated != down.promoted]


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


def next_teams(pyramid: list[Competition]) -> list[list[Entry]]:
    """Each division's teams for next season, the best first."""
    up, staying, down = [], [], []
    for index, division in enumerate(pyramid):
        ranked = division.entries.admitted().select_related("club").order_by("final_rank", "pk")
        teams = [entry for entry in ranked if entry.status == Entry.Status.CONFIRMED]
        promoted = division.promoted if index else 0
        safe = (
            max(len(ranked) - division.relegated, promoted)
            if index < len(pyramid) - 1
            else len(ranked)
        )
        up.append(teams[:promoted])
        staying.append(teams[promoted:safe])
        down.append(teams[safe:])
    return [
        [*relegated, *kept, *promoted]
        for relegated, kept, promoted in zip([[], *down], staying, [*up[1:], []], strict=False)
    ]


@transaction.atomic
def start_next(
    competition: Competition, by: User, first_date: date, listed: bool | None = None
) -> Competition:
    """For every division at once. A club with a captain is invited, since it must consent again.

    Unless `listed` says otherwise, each division is listed if it was.
    """
    pyramid = divisions(competition)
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
                _carry_over(entry, above, by)
    return successors[competition]


def _successor(
    old: Competition, first_date: date, above: Competition | None, teams: int, listed: bool | None
) -> Competition:
    new = Competition(
        name=next_name(old.name, first_date),
        organiser=old.organiser,
        listed=old.listed if listed is None else listed,
        first_date=first_date,
        previous_season=old,
        division_above=above,
        **{name: getattr(old, name) for name in CARRIED},
    )
    new.entry_limit = max(new.entry_limit, teams)
    save_with_slug(new, unguessable=not new.listed)
    new.co_organisers.set(old.co_organisers.all())
    return new


def _carry_over(old: Entry, competition: Competition, by: User) -> None:
    if old.club.archived_at:
        return
    typed_names.carry_over(old, competition)
    if old.club.kind == Club.Kind.REGISTERED:
        entries.offer_place(competition, old.club, by)
    else:
        entries.admit_own(competition, old.club)
