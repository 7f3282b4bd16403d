"""The plan as a linear programme, in which a match may be spread over several days.

No real plan costs less, and the best seldom costs more. The answer is in the middle of all the
cheapest, so a day's share of a match hints at how many of the best plans have it there.
"""

from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations
from math import ceil
from typing import NamedTuple, TypeVar

import numpy as np

from leagues.rules.planning.board import LEFT_OUT, MOVED, Array, Board
from leagues.rules.planning.problem import PENALTY, REACH, Problem
from leagues.rules.planning.programme import Programme

MOST_TERMS = 500_000
ROUNDING = 1e-3

Key = TypeVar("Key", bound=Hashable)
Places = dict[tuple[int, int], int]
"""The variable for each match on each of its days."""
ByDay = dict[int, list[int]]


class Relaxation(NamedTuple):
    least: int
    """That any plan costs in crowding, in moves, and at `LEFT_OUT` for a match left out."""
    shares: Array
    """For each match and each day of the board."""


def relax(problem: Problem, ends: float) -> Relaxation | None:
    """None if it is too large, or the solver got nowhere by then."""
    board, programme = Board(problem), Programme()
    places = _places(programme, board)
    teams = _grouped(places, [(match.home, match.away) for match in problem.matches])
    for days in teams.values():
        _spread(programme, days)
    for team, days in teams.items():
        for other in (each for each in teams if each in problem.sharing_players.get(team, ())):
            for day in sorted(days.keys() & teams[other].keys()):
                programme.at_most(1, sorted({*days[day], *teams[other][day]}))
    for room, days in _grouped(places, board.room[:, None].tolist()).items():
        for day, held in days.items():
            if len(held) > (space := board.space[room, day]):
                programme.at_most(space, held)
    days_apart = {match.series: match.days_apart for match in problem.matches}
    for series, days in _grouped(places, [(match.series,) for match in problem.matches]).items():
        for window in _windows(days, days_apart[series]):
            programme.at_most(1, [variable for day in window for variable in days[day]])
    if programme.size > MOST_TERMS or (solved := programme.solve(ends)) is None:
        return None
    least, values = solved
    shares = np.zeros(board.costs.shape)
    for place, variable in places.items():
        shares[place] = values[variable]
    _left_out, among_bookings = board.score()
    return Relaxation(ceil(least + among_bookings - ROUNDING), shares)


def _places(programme: Programme, board: Board) -> Places:
    """Each match is on the days that the bookings leave it, or else left out."""
    places: Places = {}
    for match in range(len(board.home)):
        choice = board.choice([match], board.open_days(match))
        costs = board.costs_now(choice)[0] + LEFT_OUT - board.costs[match, choice.days] % MOVED
        own = {
            (match, day): programme.variable(round(cost))
            for day, cost in zip(choice.days.tolist(), costs, strict=True)
            if cost < LEFT_OUT / 2
        }
        programme.exactly(1, [*own.values(), programme.variable(LEFT_OUT)])
        places |= own
    return places


def _grouped(places: Places, keys: Sequence[Sequence[Key]]) -> dict[Key, ByDay]:
    groups: dict[Key, ByDay] = {}
    for (match, day), variable in places.items():
        for key in keys[match]:
            groups.setdefault(key, {}).setdefault(day, []).append(variable)
    return groups


def _spread(programme: Programme, days: ByDay) -> None:
    """A team pays for each two matches within reach of each other, and never has three."""
    plays = {day: programme.variable(0) for day in days}
    pairs = {
        (day, day + gap): programme.variable(penalty)
        for day in days
        for gap, penalty in PENALTY.items()
        if day + gap in days
    }
    for day, variables in days.items():
        programme.exactly(0, variables, less=[plays[day]])
        before = [pairs[each, day] for each in range(day - REACH, day) if each in days]
        after = [pairs[day, day + gap] for gap in PENALTY if day + gap in days]
        for neighbours in filter(None, (before, after)):
            programme.at_most(0, neighbours, less=[plays[day]])
    for window in _windows(days, REACH + 1):
        played = [plays[day] for day in window]
        if len(window) > 1:
            programme.at_most(1, played, less=[pairs[each] for each in combinations(window, 2)])
        if len(window) > 2:
            programme.at_most(2, played)


def _windows(days: ByDay, length: int) -> Iterator[list[int]]:
    """The days that fall within each stretch of that length, unless another holds them all."""
    ordered, reached = sorted(days), 0
    for start, day in enumerate(ordered):
        if (end := bisect_left(ordered, day + length)) > max(start, reached):
            yield ordered[start:end]
            reached = end
