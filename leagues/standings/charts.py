"""The ways of looking at a league beyond its plain table."""

from collections import defaultdict
from typing import NamedTuple

from leagues.common import scores
from leagues.models import Competition, Fixture
from leagues.rules import standings as rules
from leagues.rules.groups import rank_across
from leagues.rules.outcomes import Outcome, fixture_verdict, verdict_of
from leagues.rules.tally import Tally
from leagues.stages import zones
from leagues.standings import standings
from leagues.standings.standings import LeagueTable, Row, Scope, Standings, TeamLabel
from leagues.wording.labels import CRITERIA

MOST_TEAMS_DRAWN = 40
MOST_ROUNDS_DRAWN = 80


def as_it_stands(competition: Competition) -> Standings:
    """The tables if the matches in progress ended now, with each team's climb."""
    playing = competition.fixtures.filter(status=Fixture.Status.PLAYING, round__teams_left=None)
    provisional = []
    for fixture in scores.with_live_scores(playing):
        by_table = fixture.table_scores or [(0, 0)]
        verdicts = [verdict_of(*score) for score in by_table]
        verdict = fixture_verdict(by_table, verdicts, by_tables=competition.by_tables)
        goals = fixture.live_score or (0, 0)
        provisional.append(Outcome(fixture.home_id, fixture.away_id, *goals, verdict))
    if not provisional:
        return standings.of(competition)
    before = {row.team.id: row.rank for row in standings.of(competition).rows}
    now = standings.compute(competition, provisional=provisional)
    for row in now.rows:
        row.climb = before.get(row.team.id, row.rank) - row.rank
    return now


def best_of_the_rest(competition: Competition) -> LeagueTable | None:
    """The teams placed just below the qualifiers in each group, ranked against each other."""
    if competition.format != Competition.Format.GROUPS or not competition.best_of_the_rest:
        return None
    shown = standings.of(competition)
    groups = [[row.team.id for row in rows] for rows in zones.in_the_running(shown.tables)]
    outcomes, rulebook = standings.outcomes_of(competition), standings.rulebook_of(competition)
    places = rank_across(groups, outcomes, rulebook)[competition.qualifiers :]
    if not places:
        return None
    rows = [Row(each.rank, shown.teams[each.team], each.tally, 0) for each in places[0].places]
    ranks_left_out = {row.rank for row in rows[competition.best_of_the_rest :]}
    for row in rows:
        row.zone = "" if row.rank in ranks_left_out else "play_offs"
    return LeagueTable("", rows, places[0].ties, [])


class Step(NamedTuple):
    criterion: str
    values: list[tuple[TeamLabel, int]]
    mini_table: list[tuple[TeamLabel, Tally]]


class Explanation(NamedTuple):
    points: int
    names: list[str]
    steps: list[Step]
    unbroken: list[list[str]]


def explanations(table: LeagueTable) -> list[Explanation]:
    teams = {row.team.id: row.team for row in table.rows}
    if not any(row.tally.played for row in table.rows):
        return []

    def step(tie: rules.Tie, split: rules.Split) -> Step:
        mini = split.mini_table or {}
        return Step(
            str(CRITERIA[split.criterion]),
            [(teams[team], value) for team, value in split.values.items()],
            [(teams[team], mini[team]) for team in tie.teams if team in mini],
        )

    return [
        Explanation(
            tie.points,
            [teams[team].name for team in tie.teams],
            [step(tie, split) for split in tie.splits],
            [[teams[team].name for team in level] for level in tie.unbroken],
        )
        for tie in table.ties
    ]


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


class Picture(NamedTuple):
    table: LeagueTable
    cross: list[tuple[TeamLabel, list[list[str] | None]]]
    """For each home team, its scores against each visitor; None against itself."""
    chart: Chart | None


def pictures(competition: Competition) -> list[Picture]:
    return standings.cached(competition, "pictures", lambda: _pictures(competition))


def _pictures(competition: Competition) -> list[Picture]:
    tables = [t for t in standings.of(competition).tables if len(t.rows) <= MOST_TEAMS_DRAWN]
    if not tables:
        return []
    met: defaultdict[tuple[int, int | None], list[str]] = defaultdict(list)
    for each in standings.outcomes_of(competition):
        met[each.home, each.away].append(f"{each.home_goals}–{each.away_goals}")
    history = _places_by_round(competition)
    return [
        Picture(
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
