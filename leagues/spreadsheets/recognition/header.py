"""Which row holds the headings, if any does."""

from statistics import median_low

from leagues.spreadsheets.columns import ROWS_ABOVE_THE_HEADER, bare
from leagues.spreadsheets.recognition.clues import Clue, clues_in, clues_of
from leagues.spreadsheets.recognition.profiles import VALUE, Kind, kinds_of
from leagues.spreadsheets.remarks import remark_in

ROWS_LOOKED_AT = 200


def header_row(rows: list[list[str]], named: list[str]) -> int:
    """Its index, or -1. `named` are headings that the user has given."""
    top = rows[:ROWS_ABOVE_THE_HEADER]
    for index, row in enumerate(top):
        if named and set(map(bare, named)) <= set(map(bare, row)):
            return index
    ranks = list(map(_as_a_header, top))
    if ranks and any(max(ranks)[:3]):
        return ranks.index(max(ranks))
    # In words that are not known, it is the widest row of text above the first of values.
    first = next((index for index, row in enumerate(top) if _is_of_values(row)), 0)
    index = max(range(first), key=lambda index: (width_of(top[index]), index), default=-1)
    below = [row for row in rows[first : first + ROWS_LOOKED_AT] if _is_of_values(row)]
    return index if index >= 0 and _stands_over(top[index], below) else -1


def width_of(row: list[str]) -> int:
    return len(row) - row.count("")


def _is_of_values(row: list[str]) -> bool:
    kinds = list(map(kinds_of, row))
    return width_of(row) > 2 and Kind.TEXT in kinds and any(kind & VALUE for kind in kinds)


def _as_a_header(row: list[str]) -> tuple[bool, bool, bool, int]:
    """Whether it heads home and away sides, any two sides, or clubs; and how much it heads."""
    clues = [
        clue
        for cell, clue in zip(row, clues_of(row), strict=True)
        if clue and len(cell) > 1 and Clue.UNKNOWN not in clue
    ]

    def has(wanted: Clue) -> bool:
        return any(wanted in clue for clue in clues)

    has_venues = has(Clue.HOME) and has(Clue.AWAY) and len(clues) > 1
    if not has_venues and any(kinds_of(cell) & VALUE for cell in row):
        return False, False, False, 0
    has_first = has(Clue.HOME) or has(Clue.FIRST | Clue.TEAM)
    has_second = has(Clue.AWAY) or has(Clue.SECOND | Clue.TEAM)
    has_sides = len(clues) > 1 and (has(Clue.THEM) or (has_first and has_second))
    has_clubs = any(clue in {Clue.TEAM, Clue.TEAM | Clue.NAME} for clue in clues)
    return has_venues, has_sides, has_clubs, len(clues)


def _stands_over(row: list[str], below: list[list[str]]) -> bool:
    """It is as wide as they are, and is not one of their matches that has yet to be played."""
    is_wide = width_of(row) > 1 and len(row) >= median_low(map(width_of, below)) - 1
    has_a_remark = any(
        len(cell) > 2 and remark_in(cell) and Clue.UNKNOWN in clues_in(cell) for cell in row
    )
    names = {cell for each in below for cell in each if cell}
    return is_wide and not has_a_remark and names.isdisjoint(row)
