"""What a sheet's columns can hold, and which holds what."""

import re
from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from leagues.rules.names import name_key

ROWS_ABOVE_THE_HEADER = 30
LONGEST_LICENCE = 30


class Column(StrEnum):
    ROUND = "round"
    DATE = "date"
    TIME = "time"
    HOME = "home"
    AWAY = "away"
    SCORE = "score"
    HOME_GOALS = "home_goals"
    AWAY_GOALS = "away_goals"
    STATUS = "status"
    REMARKS = "remarks"
    FORFEIT = "forfeit"
    DIVISION = "division"
    # A club's own list has these, and perhaps CLUB, in place of the home and away sides.
    OPPONENT = "opponent"
    VENUE = "venue"
    GOALS_FOR = "goals_for"
    GOALS_AGAINST = "goals_against"
    WON_OR_LOST = "won_or_lost"
    CLUB = "club"
    TOWN = "town"
    PLAYER = "player"
    LICENCE = "licence"


SIDES = Column.HOME, Column.AWAY
GOALS = Column.HOME_GOALS, Column.AWAY_GOALS
OWN_GOALS = Column.GOALS_FOR, Column.GOALS_AGAINST


@lru_cache(maxsize=4096)
def bare(text: str) -> str:
    """Its letters and digits alone, without case or accents."""
    return re.sub(r"[\W_]", "", name_key(text))


class Layout(NamedTuple):
    header: int
    """The index of the header's row, or -1 if the sheet has none."""
    columns: dict[Column, int]
    by_hand: bool = False
    doubts: Mapping[Column, list[int | None]] = MappingProxyType({})
    """The columns that could hold something, of which one must be chosen. None is no column."""

    @property
    def has_matches(self) -> bool:
        known = {*self.columns, *self.doubts}
        return known >= {*SIDES} or Column.OPPONENT in known or bool(self.doubts)

    @property
    def is_usable(self) -> bool:
        return self.has_matches or Column.CLUB in self.columns

    @property
    def sides(self) -> tuple[Column, Column]:
        """The columns of a match's two names."""
        return (Column.CLUB, Column.OPPONENT) if Column.OPPONENT in self.columns else SIDES

    def headings(self, rows: list[list[str]]) -> list[str]:
        return rows[self.header] if self.header >= 0 else []
