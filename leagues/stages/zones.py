"""The lines across a table: promotion, the play-offs and relegation."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from leagues.models import Competition
from leagues.rules import groups
from leagues.rules.groups import Levels
from leagues.rules.outcomes import Outcome
from leagues.rules.standings import Rulebook

if TYPE_CHECKING:
    from leagues.standings.standings import LeagueTable, Row


def levels(rows: Sequence["Row"]) -> Levels:
    return [[row.team.id for row in level] for _, level in groupby(rows, lambda row: row.rank)]


def in_the_running(tables: Sequence["LeagueTable"]) -> list[list["Row"]]:
    return [[row for row in table.rows if not row.team.withdrew_early] for table in tables]


def staying_up(competition: Competition, rows: Sequence["Row"]) -> int:
    """A team that withdrew takes a relegation place, unless another took over its own."""
    return sum(not row.team.was_replaced for row in rows) - competition.relegated


def cuts(competition: Competition, rows: Sequence["Row"]) -> tuple[int, int, int]:
    """How many of a table's teams are above each of the three lines."""
    safe = staying_up(competition, rows)
    if competition.format == Competition.Format.GROUPS:
        return 0, competition.qualifiers, safe if competition.groups == 1 else len(rows)
    return competition.promoted, competition.promoted + competition.play_off_places, safe


def by_place(competition: Competition, rows: Sequence["Row"]) -> dict[int, str]:
    """Each team's zone if the rows stay in this order."""
    promoted, play_offs, safe = cuts(competition, rows)
    placed = [row for row in rows if not row.team.was_replaced]
    zones = {row.team.id: "" for row in rows}
    for index, row in enumerate(sorted(placed, key=lambda row: row.team.withdrew_early)):
        if index < play_offs and not row.team.withdrew_early:
            zones[row.team.id] = "promotion" if index < promoted else "play_offs"
        elif index >= safe:
            zones[row.team.id] = "relegation"
    return zones


def relegation_from_groups(
    competition: Competition, tables: Sequence["LeagueTable"], overall: Levels
) -> tuple[set[int], Levels]:
    """Who surely goes down, and the ties that leave it open."""
    safe = staying_up(competition, [row for table in tables for row in table.rows])
    return groups.below_the_line(overall, list(map(levels, in_the_running(tables))), safe)


def across_groups(
    tables: Sequence["LeagueTable"], outcomes: Sequence[Outcome], rulebook: Rulebook
) -> list[Levels]:
    """For each place in a group, the order of the teams that hold it."""
    teams = [[row.team.id for row in rows] for rows in in_the_running(tables)]
    return list(map(groups.levels_in, groups.rank_across(teams, outcomes, rulebook)))


def mark(
    competition: Competition,
    tables: Sequence["LeagueTable"],
    outcomes: Sequence[Outcome],
    rulebook: Rulebook,
) -> None:
    """Level teams on both sides of a line get no mark, as only the alphabet orders them."""
    for table in tables:
        zones = by_place(competition, table.rows)
        possible: defaultdict[tuple[int, bool], set[str]] = defaultdict(set)
        for row in table.rows:
            possible[row.rank, row.team.withdrew_early].add(zones[row.team.id])
        for row in table.rows:
            if len(possible[row.rank, row.team.withdrew_early]) == 1:
                row.zone = zones[row.team.id]
    if len(tables) > 1 and competition.relegated:
        overall = [level for place in across_groups(tables, outcomes, rulebook) for level in place]
        down, _ties = relegation_from_groups(competition, tables, overall)
        for row in (row for table in tables for row in table.rows):
            if row.team.id in down or (row.team.withdrew_early and not row.team.was_replaced):
                row.zone = "relegation"
