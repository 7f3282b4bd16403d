from collections.abc import Hashable, Mapping, Sequence
from itertools import accumulate, groupby
from typing import TypeVar

from leagues.rules.matching import cheapest_pairing
from leagues.rules.outcomes import Outcome
from leagues.rules.standings import Rulebook, Standings, standings

Levels = list[list[int]]
"""Teams from best to worst, in runs that nothing separates."""

Team = TypeVar("Team")


def share_out(club_of: Mapping[Team, Hashable], groups: int) -> list[list[Team]]:
    """Snake the teams, best first, through the groups, keeping a club's teams apart if it can."""
    teams = list(club_of)
    shared: list[list[Team]] = [[] for _ in range(groups)]
    for start in range(0, len(teams), groups):
        waiting = shared[::-1] if start // groups % 2 else shared[:]
        row = teams[start : start + groups]
        # A group is written as a negative number, to tell it from a place in the row.
        costs = {
            (place, ~turn): groups**3 * sum(club_of[each] == club_of[team] for each in group)
            + (place - turn) ** 2
            for place, team in enumerate(row)
            for turn, group in enumerate(waiting)
        }
        for place, turn in cheapest_pairing(costs):
            waiting[~turn].append(row[place])
    return shared


def straddling(levels: Sequence[Sequence[int]], cut: int) -> list[int]:
    """Of these runs of level teams, the one that has some above the cut and some below."""
    for level, end in zip(levels, accumulate(map(len, levels)), strict=True):
        if end - len(level) < cut < end:
            return list(level)
    return []


def levels_in(ranked: Standings) -> Levels:
    return [[each.team for each in run] for _, run in groupby(ranked.places, lambda p: p.rank)]


def rank_across(
    groups: Sequence[Sequence[int]], outcomes: Sequence[Outcome], rulebook: Rulebook
) -> list[Standings]:
    """For each place, its teams ranked. A larger group drops the matches against its last team."""
    smallest = min((len(teams) for teams in groups if len(teams) > 1), default=0)
    ranked = []
    for place in range(max(map(len, groups))):
        dropped = {team for teams in groups for team in teams[max(smallest, place + 1) :]}
        placed = [teams[place] for teams in groups if place < len(teams)]
        counted = [
            each for each in outcomes if each.home not in dropped and each.away not in dropped
        ]
        ranked.append(standings(placed, counted, rulebook))
    return ranked


def below_the_line(overall: Levels, groups: Sequence[Levels], cut: int) -> tuple[set[int], Levels]:
    """Who is surely below the cut of an order across groups, and the ties that leave it open."""
    below = set([team for level in overall for team in level][max(cut, 0) :])
    across = straddling(overall, cut)
    at_risk = below.union(across)
    within = [
        level
        for levels in groups
        for level in levels
        if len(level) > 1
        and at_risk.intersection(level)
        and not (below - {*across}).issuperset(level)
    ]
    ties = [*within, *filter(None, [across])]
    return below.difference(*ties), ties
