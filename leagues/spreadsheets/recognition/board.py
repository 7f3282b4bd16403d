"""The columns that have been given their role, and those that are still free."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from leagues.spreadsheets.columns import Column
from leagues.spreadsheets.recognition.clues import NO_CLUE, Clue
from leagues.spreadsheets.recognition.profiles import Profile

MOST_CANDIDATES = 12

Given = Mapping[Column, int | None]
"""The user's own choices. None says that no column holds the thing."""


class Board:
    def __init__(self, profiles: list[Profile], given: Given) -> None:
        self.profiles, self.given = profiles, given
        self.columns = {role: index for role, index in given.items() if index is not None}
        self.doubts: dict[Column, list[int | None]] = {}

    def __contains__(self, role: Column) -> bool:
        return role in self.columns or role in self.doubts

    def __getitem__(self, role: Column) -> Profile:
        return self.profiles[self.columns[role]]

    def free(self, allowed: Clue = ~NO_CLUE) -> list[Profile]:
        """Those whose heading says nothing but this, in any words that are known."""
        taken = set(self.columns.values())
        unused = (each for each in self.profiles if each.index not in taken)
        return [each for each in unused if each.says_only(allowed | Clue.UNKNOWN)]

    def headed(self, clue: Clue, allowed: Clue = NO_CLUE) -> list[Profile]:
        return [each for each in self.free() if each.says(clue) and each.says_only(clue | allowed)]

    def take(self, role: Column, candidates: list[Profile]) -> bool:
        """The only one, or the first of several copies. Any real choice is the user's."""
        if role in self or role in self.given or not candidates:
            return role in self
        if len({each.fingerprint for each in candidates}) == 1:
            self.columns[role] = candidates[0].index
        else:
            self.ask(role, candidates)
        return True

    def ask(self, role: Column, candidates: list[Profile], *, or_none: bool = False) -> None:
        if candidates and role not in self and role not in self.given:
            indexes = [each.index for each in candidates[:MOST_CANDIDATES]]
            self.doubts[role] = [*indexes, None] if or_none else [*indexes]


def best(candidates: Iterable[Profile], rank: Callable[[Profile], Any]) -> list[Profile]:
    ranked = [(rank(each), each) for each in candidates]
    top = max((score for score, _each in ranked), default=None)
    return [each for score, each in ranked if score == top]


def is_plain(profile: Profile) -> tuple[bool, bool]:
    return not profile.says(Clue.UNKNOWN), not profile.says(Clue.LOOSE)
