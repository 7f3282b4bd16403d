"""What a column is seen to hold."""

import re
from collections import Counter
from collections.abc import Callable
from enum import Flag, auto
from functools import cached_property, lru_cache
from itertools import islice

from leagues.rules.names import name_key
from leagues.spreadsheets import dates, scores
from leagues.spreadsheets.columns import bare
from leagues.spreadsheets.recognition.clues import Clue
from leagues.spreadsheets.remarks import remark_in

VALUES_KEPT = 200
VALUES_JUDGED = 40
ROWS_COMPARED = 2000


class Kind(Flag):
    DATE = auto()
    TIME = auto()
    SCORE = auto()
    SMALL_NUMBER = auto()
    WEEKDAY = auto()
    TEXT = auto()
    OTHER = auto()


VALUE = Kind.DATE | Kind.TIME | Kind.SCORE | Kind.SMALL_NUMBER


@lru_cache(maxsize=4096)
def kinds_of(cell: str) -> Kind:
    """“3/1” has two. A cell that could stand in any column, such as “postponed”, has none."""
    if not bare(cell) or remark_in(cell):
        return Kind(0)
    if re.fullmatch(r"'?\d{1,3}([.,]0+)?(E\+00)?", cell):
        return Kind.SMALL_NUMBER
    kinds = Kind(0)
    if not cell.isdecimal() and dates.is_a_date(cell):
        kinds |= Kind.DATE
    if dates.is_a_time(cell):
        kinds |= Kind.TIME
    if scores.is_a_score(cell):
        kinds |= Kind.SCORE
    if dates.is_a_weekday(cell):
        kinds |= Kind.WEEKDAY
    return kinds or (Kind.TEXT if any(map(str.isalpha, cell)) else Kind.OTHER)


class Profile:
    def __init__(self, index: int, heading: str, clues: Clue, rows: list[list[str]]) -> None:
        self.index, self.heading, self.clues = index, heading, clues
        cells = [row[index] if index < len(row) else "" for row in rows]
        self.first_cells, self.fingerprint = cells[:ROWS_COMPARED], hash(tuple(cells))
        self.values = dict(Counter(filter(None, cells)).most_common(VALUES_KEPT))
        self.is_mostly_filled = 2 * cells.count("") <= len(cells)
        telling = ((cell, count) for cell, count in self.values.items() if kinds_of(cell))
        self._telling = dict(islice(telling, VALUES_JUDGED))
        self.is_blank = not self._telling

    def mostly(self, test: Callable[[str], object]) -> bool:
        passed = sum(count for cell, count in self._telling.items() if test(cell))
        return 2 * passed > sum(self._telling.values())

    def holds(self, kinds: Kind) -> bool:
        return self.mostly(lambda cell: kinds_of(cell) & kinds)

    def says(self, clues: Clue) -> bool:
        return bool(self.clues & clues)

    def says_only(self, clues: Clue) -> bool:
        return not self.clues & ~clues

    @cached_property
    def names(self) -> list[str]:
        return [name_key(cell) if Kind.TEXT in kinds_of(cell) else "" for cell in self.first_cells]

    def faces(self, other: "Profile") -> bool:
        """Both are drawn from one set of names, and a row does not have the same one twice."""
        ours, theirs = set(self.names) - {""}, set(other.names) - {""}
        if not 0 < min(len(ours), len(theirs)) <= 4 * len(ours & theirs):
            return False
        same = sum(a == b != "" for a, b in zip(self.names, other.names, strict=True))
        return 10 * same <= len(self.names)
