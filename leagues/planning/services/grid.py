"""A plan's preview: for each competition, a grid of teams by weeks."""

from collections import defaultdict
from datetime import date, timedelta
from typing import NamedTuple

from django.utils.html import strip_tags

from canonniers_site.core.tags import day
from leagues.common.clashes import clashes
from leagues.common.surroundings import day_of
from leagues.models import CalendarPlan, Competition, Entry, Fixture, Round
from leagues.planning.services.lines import lines_of
from leagues.wording.planning import why_left_out

WEEK = timedelta(weeks=1)


class Cell(NamedTuple):
    fixture: Fixture
    rival: Entry
    is_home: bool
    is_fixed: bool
    is_moved: bool
    clashes: list[str]


class Grid(NamedTuple):
    competition: Competition
    weeks: list[tuple[date, str]]
    """Each Monday, with the closed period that takes up most of that week."""
    rows: dict[Entry, list[list[Cell]]]


class Preview(NamedTuple):
    grids: list[Grid]
    placed: int
    moved: int
    left_out: list[tuple[Fixture, str]]
    clashing: list[tuple[Fixture, list[str]]]


def preview_of(plan: CalendarPlan) -> Preview:
    competitions = plan.competitions.order_by("name_key").in_bulk()
    teams = Entry.objects.filter(competition__in=competitions).in_bulk()
    lines = [each for each in lines_of(plan) if each.home in teams and each.away in teams]
    planned = [
        Fixture(
            pk=line.fixture,
            competition=competitions[line.competition],
            round=Round(number=line.round, teams_left=line.teams_left),
            home=teams[line.home],
            away=teams[line.away],
            venue=line.venue,
            starts_at=line.starts_at,
        )
        for line in lines
    ]
    others = Fixture.objects.filter(competition__in=competitions, starts_at__gte=plan.created_at)
    others = (
        others.pending().exclude(status="postponed").for_display().prefetch_related("competition")
    )
    in_the_plan = {line.fixture for line in lines}
    fixed = [each for each in others if each.pk not in in_the_plan]
    found = clashes([*planned, *fixed])
    moved = [bool(line.fixture and line.starts_at != line.was) for line in lines]
    marks = [(False, each) for each in moved] + [(True, False)] * len(fixed)
    cells = defaultdict[int, list[Cell]](list)
    for fixture, mark, words in zip([*planned, *fixed], marks, found, strict=True):
        for team, rival in ((fixture.home, fixture.away), (fixture.away, fixture.home)):
            if fixture.starts_at:
                cells[team.pk].append(Cell(fixture, rival, team == fixture.home, *mark, words))
    return Preview(
        [_grid(each, list(teams.values()), cells) for each in competitions.values()],
        placed=sum(line.starts_at is not None for line in lines),
        moved=sum(moved),
        left_out=[
            (each, why_left_out(line.why, each.home, each.away, lambda d: strip_tags(day(d))))
            for each, line in zip(planned, lines, strict=True)
            if line.why
        ],
        clashing=[(f, words) for f, words in zip([*planned, *fixed], found, strict=True) if words],
    )


def _monday(fixture: Fixture) -> date:
    return day_of(fixture) - timedelta(days=day_of(fixture).weekday())


def _grid(competition: Competition, teams: list[Entry], cells: dict[int, list[Cell]]) -> Grid:
    own = [team for team in teams if team.competition_id == competition.pk and team.pk in cells]
    by_week = defaultdict[tuple[int, date], list[Cell]](list)
    for team in own:
        for cell in sorted(cells[team.pk], key=lambda each: day_of(each.fixture)):
            by_week[team.pk, _monday(cell.fixture)].append(cell)
    used, closed = sorted({monday for _team, monday in by_week}), competition.closed_days()
    mondays = [used[0] + n * WEEK for n in range((used[-1] - used[0]) // WEEK + 1)] if used else []
    weeks = [(monday, closed.get(monday + timedelta(days=3), "")) for monday in mondays]
    rows = {team: [by_week[team.pk, monday] for monday in mondays] for team in own}
    return Grid(competition, weeks, rows)
