"""A league's cross table, and its chart of positions."""

from collections import defaultdict
from typing import NamedTuple

from leagues.models import Competition
from leagues.stages.formats import Format
from leagues.stages.table_rows import LeagueTable, Scope, TeamLabel
from leagues.stages.tables import outcomes_of
from leagues.standings import standings

MOST_TEAMS_DRAWN = 40
MOST_ROUNDS_DRAWN = 80


class Line(NamedTuple):
    team: TeamLabel
    points: str
    y: int
    striped: bool
    """A team above it has the same main colour."""


class Chart(NamedTuple):
    width: int
    height: int
    lines: list[Line]
    rounds: list[tuple[int, int]]
    places: list[tuple[int, int]]


class Charts(NamedTuple):
    table: LeagueTable
    cross: list[tuple[TeamLabel, list[list[str] | None]]]
    """For each home team, its scores against each visitor; None against itself."""
    positions: Chart | None


def of(competition: Competition) -> list[Charts]:
    return standings.cached(competition, "charts", lambda: _draw(competition))


def _draw(competition: Competition) -> list[Charts]:
    tables = [t for t in standings.of(competition).tables if len(t.rows) <= MOST_TEAMS_DRAWN]
    if not tables:
        return []
    met: defaultdict[tuple[int, int | None], list[str]] = defaultdict(list)
    for each in outcomes_of(Format(competition).first):
        met[each.home, each.away].append(f"{each.home_goals}–{each.away_goals}")
    history = _places_by_round(competition)
    return [
        Charts(
            table,
            [
                (
                    home.team,
                    [
                        None if home is away else met[home.team.id, away.team.id]
                        for away in table.rows
                    ],
                )
                for home in table.rows
            ],
            _chart(table, history),
        )
        for table in tables
    ]


def rounds_played(competition: Competition) -> list[int]:
    played = competition.rounds.filter(teams_left=None, fixtures__result__isnull=False)
    return list(played.values_list("number", flat=True).distinct())


def _places_by_round(competition: Competition) -> dict[int, dict[int, int]]:
    numbers = rounds_played(competition)[-MOST_ROUNDS_DRAWN:]
    return {
        number: {
            row.team.id: place
            for table in standings.compute(competition, Scope(up_to_round=number)).tables
            for place, row in enumerate(table.rows, 1)
        }
        for number in numbers
    }


def _chart(table: LeagueTable, history: dict[int, dict[int, int]]) -> Chart | None:
    if len(history) < 2:
        return None
    margin, plot, names, row_height = 26, 230, 150, 20
    rounds = [(n, margin + plot * i // (len(history) - 1)) for i, n in enumerate(history)]
    lines: list[Line] = []
    for row in table.rows:
        spots = [(x, row_height * history[number][row.team.id]) for number, x in rounds]
        points = " ".join(f"{x},{y}" for x, y in spots)
        striped = any(line.team.main_colour == row.team.main_colour for line in lines)
        lines.append(Line(row.team, points, spots[-1][1], striped))
    places = [(place, row_height * place) for place in range(1, len(table.rows) + 1)]
    labelled = rounds[:: -(-len(rounds) // 10)]
    return Chart(margin + plot + names, row_height * (len(places) + 1) + 6, lines, labelled, places)
