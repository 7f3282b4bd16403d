"""The lines across a table: promotion, the next stage and relegation."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from leagues.models import Competition
from leagues.stages.table_rows import Row


class Lines(NamedTuple):
    """How many of a table's teams are above each."""

    promoted: int
    through: int
    safe: int


def staying_up(competition: Competition, rows: Sequence[Row]) -> int:
    """A team that withdrew takes a relegation place, unless another took over its own."""
    return sum(not row.team.was_replaced for row in rows) - competition.relegated


def by_place(rows: Sequence[Row], lines: Lines) -> dict[int, str]:
    """Each team's zone if the rows stay in this order."""
    placed = [row for row in rows if not row.team.was_replaced]
    zones = {row.team.id: "" for row in rows}
    for index, row in enumerate(sorted(placed, key=lambda row: row.team.withdrew_early)):
        if index < lines.through and not row.team.withdrew_early:
            zones[row.team.id] = "promotion" if index < lines.promoted else "play_offs"
        elif index >= lines.safe:
            zones[row.team.id] = "relegation"
    return zones


def mark(rows: Sequence[Row], lines: Lines) -> None:
    """Level teams on both sides of a line get no mark, as only the alphabet orders them."""
    zones = by_place(rows, lines)
    possible: defaultdict[tuple[int, bool], set[str]] = defaultdict(set)
    for row in rows:
        possible[row.rank, row.team.withdrew_early].add(zones[row.team.id])
    for row in rows:
        if len(possible[row.rank, row.team.withdrew_early]) == 1:
            row.zone = zones[row.team.id]
