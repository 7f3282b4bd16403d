from collections.abc import Hashable, Mapping, Sequence
from itertools import accumulate
from typing import TypeVar

Team = TypeVar("Team")


def share_out(club_of: Mapping[Team, Hashable], groups: int) -> list[list[Team]]:
    """Snake the teams, best first, through the groups, keeping a club's teams apart if it can."""
    teams = list(club_of)
    shared: list[list[Team]] = [[] for _ in range(groups)]
    for start in range(0, len(teams), groups):
        waiting = shared[::-1] if start // groups % 2 else shared[:]
        for team in teams[start : start + groups]:
            group = min(waiting, key=lambda each: sum(club_of[t] == club_of[team] for t in each))
            waiting = [each for each in waiting if each is not group]
            group.append(team)
    return shared


def straddling(levels: Sequence[Sequence[int]], cut: int) -> list[int]:
    """Of these runs of level teams, the one that has some above the cut and some below."""
    for level, end in zip(levels, accumulate(map(len, levels)), strict=True):
        if end - len(level) < cut < end:
            return list(level)
    return []
