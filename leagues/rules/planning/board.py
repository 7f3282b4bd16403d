"""A plan in arrays, on which some matches can be given their best days all at once.

The rules are those of `diary`. Days are columns; the first few are a margin, where the matches
that are left out are parked. For each team and day, seven bits say when it plays around then.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

import numpy as np
from lap import lapjv
from numpy.typing import NDArray

from leagues.rules.planning.diary import is_too_crowded
from leagues.rules.planning.problem import PENALTY, REACH, Dates, Match, Problem

Array = NDArray[Any]

PARKED = REACH
NEVER = 1e6
LEFT_OUT = 1e4
MOVED = 60.0
"""More than any one day can cost, so a published match is not moved just to spread the others."""
A_WEEK_OFF, A_BREAK = 0.02, 0.002
"""Too small to outweigh anything else."""

AROUND = range(-REACH, REACH + 1)
_GAPS = [[gap for gap in AROUND if bits >> (REACH + gap) & 1] for bits in range(2 ** len(AROUND))]
COST_OF_ADDING = np.array(
    [NEVER if is_too_crowded(gaps) else sum(PENALTY[abs(gap)] for gap in gaps) for gaps in _GAPS]
)
COST_OF_THE_NEXT = np.array(
    [next((PENALTY[gap] for gap in gaps if gap > 0), 0) if 0 in gaps else 0 for gaps in _GAPS]
)
BITS = np.array([1 << (REACH - step) for step in AROUND])
PLAYS = 1 << REACH


class Choice(NamedTuple):
    """Matches, and days among which to choose for them, with what never changes about both."""

    matches: Array
    days: Array
    costs: Array
    teams: Array
    """Where in `around` to look, for the home teams and for the away teams."""
    meetings: Array
    days_apart: Array
    spots: Array
    bits: Array


class Board:
    def __init__(self, problem: Problem) -> None:
        self.problem, matches = problem, problem.matches
        offered = {
            day for hosts in {id(m.hosts): m.hosts for m in matches}.values() for day in hosts
        }
        first, last = min(offered, default=date.min), max(offered, default=date.min)
        self.margin = 4 * REACH + max(match.days_apart for match in matches)
        self._zero = first.toordinal() - self.margin
        self.width = self._column(last) + 2 * REACH + 1

        keys = [team for match in matches for team in (match.home, match.away)]
        keys += [other for team in set(keys) for other in problem.sharing_players.get(team, ())]
        self._teams = {team: number for number, team in enumerate(dict.fromkeys(keys))}
        self._rooms = {room: n for n, room in enumerate(dict.fromkeys(m.room for m in matches))}
        self.home = np.array([self._teams[match.home] for match in matches])
        self.away = np.array([self._teams[match.away] for match in matches])
        self.room = np.array([self._rooms[match.room] for match in matches])
        self.days_apart = np.array([match.days_apart for match in matches])
        self.meetings = self._other_meetings()
        self.kin = self._kin()

        self.day = np.full(len(matches) + 1, PARKED)  # the last pads `meetings`
        self.around = np.zeros((len(self._teams), self.width), np.intp)
        holds = [len(matches) if r is None else problem.rooms.get(r, 1) for r in self._rooms]
        self.holds = np.array(holds)
        self.space = np.repeat(self.holds[:, None], self.width, axis=1)
        self._has_rooms = any(room is not None for room in self._rooms)
        self.costs = self._fixed_costs()
        self._enter_the_bookings()

    def _column(self, day: date) -> int:
        return day.toordinal() - self._zero

    def _other_meetings(self) -> Array:
        matches, series = self.problem.matches, defaultdict[Hashable, list[int]](list)
        for number, match in enumerate(matches):
            series[match.series].append(number)
        others = np.full((len(matches), max(1, max(map(len, series.values())) - 1)), len(matches))
        for number, match in enumerate(matches):
            theirs = [each for each in series[match.series] if each != number]
            others[number, : len(theirs)] = theirs
        return others

    def _kin(self) -> Array | None:
        """For each match, the teams that must not play on its day."""
        shares = np.zeros((len(self._teams), len(self._teams)), np.float32)
        for team, number in self._teams.items():
            others = self.problem.sharing_players.get(team, ())
            shares[number, [self._teams[each] for each in others if each in self._teams]] = 1
        return shares[self.home] + shares[self.away] if shares.any() else None

    def _fixed_costs(self) -> Array:
        costs = np.full((len(self.problem.matches), self.width), NEVER, np.float32)
        met = defaultdict[Hashable, list[int]](list)
        for booking in self.problem.bookings:
            met[booking.series].append(self._column(booking.day))
        for row, match in zip(costs, self.problem.matches, strict=True):
            days = np.array([self._column(day) for day in self._open_days(match)], np.intp)
            for other in met[match.series]:
                days = days[abs(days - other) >= match.days_apart]
            off = abs(days - self._column(match.near)) if match.near else 0 * days
            row[days] = A_WEEK_OFF * np.sqrt(off / 7) + MOVED * (match.is_published & (off > 0))
        return costs

    def _open_days(self, match: Match) -> list[date]:
        first, last = match.within or (date.min, date.max)
        days = match.hosts - match.home_cannot - match.away_cannot - match.closed
        return [day for day in days if first <= day <= last]

    def _enter_the_bookings(self) -> None:
        for booking in self.problem.bookings:
            if self.margin - REACH <= (day := self._column(booking.day)) < self.width - REACH:
                for team in self._teams.keys() & booking.teams:
                    self.around[self._teams[team], day - REACH : day + REACH + 1] |= BITS
                if booking.room is not None and booking.room in self._rooms:
                    self.space[self._rooms[booking.room], day] -= 1

    def choice(self, matches: Sequence[int] | Array, days: Sequence[int] | Array) -> Choice:
        """No two matches may be of one series, nor any two days within reach of each other.

        Then no match's cost depends on where another goes. They must all have the same room.
        """
        rows, columns = np.array(matches, np.intp), np.array(days, np.intp)
        homes, aways = (side[rows, None] * self.width for side in (self.home, self.away))
        spots = np.hstack([homes + AROUND, aways + AROUND])
        costs = self.costs[rows[:, None], columns] - np.float64(LEFT_OUT)
        bits = np.tile(BITS, 2 * len(rows))
        teams = np.array([homes + columns, aways + columns])
        meetings, days_apart = self.meetings[rows].T[:, :, None], self.days_apart[rows, None]
        return Choice(rows, columns, costs, teams, meetings, days_apart, spots, bits)

    def open_days(self, match: int) -> Array:
        return np.flatnonzero(self.costs[match] < NEVER)

    def in_the_way(self, match: int, day: int) -> Array:
        """The matches that keep it from that day, or would make it cost the most."""
        days, teams = self.day[:-1], np.zeros(len(self._teams), bool)
        teams[self.home[match]] = teams[self.away[match]] = True
        is_theirs = teams[self.home] | teams[self.away]
        excluded = (self.room == self.room[match]) & (self.space[self.room[match], day] <= 0)
        if self.kin is not None:
            excluded |= self.kin[match, self.home] + self.kin[match, self.away] > 0
        found = (is_theirs & (abs(days - day) <= 1)) | (excluded & (days == day))
        met = self.meetings[match]
        return np.append(
            np.flatnonzero(found), met[abs(self.day[met] - day) < self.days_apart[match]]
        )

    def park(self, matches: Sequence[int]) -> None:
        self._mark(choice := self.choice(matches, []), -1)
        self.day[choice.matches] = PARKED
        self._mark(choice, 1)

    def _mark(self, choice: Choice, sign: int) -> None:
        days = self.day.take(choice.matches)
        change = np.add if sign > 0 else np.subtract
        change.at(self.around.ravel(), (choice.spots + days[:, None]).ravel(), choice.bits)
        if self._has_rooms:
            np.subtract.at(self.space, (self.room[choice.matches], days), sign)

    def reassign(self, choice: Choice, extra_costs: Array | float = 0) -> None:
        """Place as many of the matches as can be, as cheaply as can be."""
        self._mark(choice, -1)
        self.day[choice.matches] = assign(self.costs_now(choice, extra_costs), choice.days)
        self._mark(choice, 1)

    def costs_now(self, choice: Choice, extra_costs: Array | float = 0) -> Array:
        """For matches that are off the board: less `LEFT_OUT`, so below 0 where they can go."""
        matches, days, around = choice.matches, choice.days, self.around.ravel()
        crowding = COST_OF_ADDING.take(around.take(choice.teams))
        costs: Array = choice.costs + extra_costs + crowding[0] + crowding[1]
        for others in choice.meetings:
            np.putmask(costs, abs(self.day.take(others) - days) < choice.days_apart, 0)
        if self._has_rooms:
            costs[:, self.space[self.room[matches[0]], days] <= 0] = 0
        if self.kin is not None:
            costs[self.kin[matches] @ (self.around[:, days] & PLAYS).astype(np.float32) > 0] = 0
        return costs

    @property
    def left_out(self) -> Array:
        return np.flatnonzero(self.day[:-1] == PARKED)

    def score(self) -> tuple[int, float]:
        """The matches left out, and what the others cost."""
        placed = np.flatnonzero(self.day != PARKED)
        crowding = COST_OF_THE_NEXT[self.around[:, self.margin - REACH :]].sum()
        cost = crowding + self.costs[placed, self.day[placed]].sum(dtype=float)
        return len(self.home) - len(placed), float(cost)

    def sides(self) -> Array:
        """For each team and day: 1 at home, -1 away, or 0."""
        sides = np.zeros(self.around.shape, np.int8)
        sides[self.home, self.day[:-1]], sides[self.away, self.day[:-1]] = 1, -1
        sides[:, PARKED] = 0
        return sides

    def breaks(self) -> int:
        """How often a team is at home twice running, or away."""
        sides = self.sides()
        teams, days = np.nonzero(sides)
        order = sides[teams, days]
        return int(((teams[1:] == teams[:-1]) & (order[1:] == order[:-1])).sum())

    def cost_in_breaks(self, choice: Choice) -> Array:
        """Roughly, as it does not see the chosen matches' effect on each other."""
        rows, sides = choice.matches, self.sides()
        sides[self.home[rows], self.day[rows]] = sides[self.away[rows], self.day[rows]] = 0
        own = np.vstack([sides[self.home[rows]], -sides[self.away[rows]]])
        neighbours = _last_before(own) + _last_before(own[:, ::-1])[:, ::-1]
        both = neighbours[: len(rows), choice.days] + neighbours[len(rows) :, choice.days]
        return np.asarray(A_BREAK / 2 * both)

    def snapshot(self) -> tuple[Array, ...]:
        return self.day.copy(), self.around.copy(), self.space.copy()

    def restore(self, snapshot: tuple[Array, ...]) -> None:
        self.day, self.around, self.space = (each.copy() for each in snapshot)

    def dates(self) -> Dates:
        origin = date.min + timedelta(days=self._zero + self.margin - 1)
        steps = (int(day) - self.margin for day in self.day[:-1])
        return [origin + timedelta(days=step) if step >= 0 else None for step in steps]


def assign(costs: Array, days: Array) -> Array:
    """A different day for each row, of the least total cost. Only a cost below 0 is taken."""
    rows, columns = costs.shape
    square = np.zeros((size := max(rows, columns), size))
    np.minimum(costs, 0, out=square[:rows, :columns])
    chosen = lapjv(square, return_cost=False)[0][:rows]
    return np.where(square[np.arange(rows), chosen] < 0, days.take(chosen, mode="clip"), PARKED)


def _last_before(sides: Array) -> Array:
    latest = np.maximum.accumulate((sides != 0) * np.arange(sides.shape[1]), axis=1)
    return np.take_along_axis(sides, latest, axis=1)
