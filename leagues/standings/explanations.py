"""Why teams that are level on points stand in the order that they do."""

from typing import NamedTuple

from leagues.rules import standings as rules
from leagues.rules.tally import Tally
from leagues.stages.table_rows import LeagueTable, TeamLabel
from leagues.wording.labels import CRITERIA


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
