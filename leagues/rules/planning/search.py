"""Simulated annealing, in which each step places all of one team's home matches anew.

A step is an assignment problem, solved exactly on costs to which noise is added. The noise dies
down as time runs out, and leans towards the days that the `relaxation` favours.
"""

import time
from collections import defaultdict
from collections.abc import Hashable
from itertools import count, pairwise
from math import inf
from random import Random

import numpy as np

from leagues.rules.planning.board import (
    A_BREAK,
    LEFT_OUT,
    MOVED,
    NEVER,
    PARKED,
    Board,
    Choice,
    assign,
)
from leagues.rules.planning.diary import with_what_still_fits
from leagues.rules.planning.problem import REACH, Dates, Problem
from leagues.rules.planning.relaxation import relax

HOT, COLD = 1.5, 0.14
KICK_EVERY, SHAKE_EVERY = 10, 15
INSISTED_ON = 100
MOST_DAYS_A_STEP = 48
NOISE = 2**16
PLACES_A_SECOND, MOST_PLACES = 1500, 40_000
"""Of matches on days. With more, the relaxation would take time and memory and tell little."""
LEAST_SHARE = 1e-4
"""So that no day is ruled out, as the best real plan may need one that the relaxation does not."""


def plan(problem: Problem, seconds: float, seed: int = 0, most_steps: float = inf) -> Dates:
    """The best found in that time. It ends sooner with a plan that cannot be bettered.

    A search that `most_steps` ends before its time is up can be repeated exactly.
    """
    ends = time.monotonic() + seconds
    if not any(match.hosts for match in problem.matches):
        return [None] * len(problem.matches)
    search = Search(Board(problem), seed)
    brief = seconds * (0.1 if problem.matches[0].near else 0.02)
    search.settle(time.monotonic() + brief)
    if not search.is_perfect():
        if (search.board.costs < NEVER).sum() <= min(PLACES_A_SECOND * seconds, MOST_PLACES):
            # A search that is to be repeated must not go another way because the solver was slow.
            search.take_bearings(ends - brief if most_steps < inf else ends - seconds * 2 / 3)
        search.anneal(ends - brief, most_steps)
        search.settle(ends)
    return with_what_still_fits(problem, search.board.dates())


class Search:
    def __init__(self, board: Board, seed: int) -> None:
        self.board, self.random = board, Random(seed)
        self._noise = -np.random.default_rng(seed).gumbel(size=NOISE)
        hosted = defaultdict[Hashable, list[int]](list)
        for number in range(len(board.home)):
            hosted[board.home[number], board.room[number]].append(number)
        groups = (Host(self, matches) for matches in hosted.values())
        self.hosts = [host for host in groups if host.days]
        self.host_of = {match: host for host in self.hosts for match in host.matches}
        self.fewest_left_out = len(board.home) - sum(host.most_placed() for host in self.hosts)
        self.least = LEFT_OUT * self.fewest_left_out
        self._leaning = np.zeros(board.costs.shape, np.float32)
        self.hosts += self._room_mates()
        self._start()
        self.best, self._best_board = board.score(), board.snapshot()

    def _room_mates(self) -> list["Host"]:
        """Two teams that fill a room between them can trade days only in the same step."""
        rooms = defaultdict[int, list[Host]](list)
        for host in self.hosts:
            rooms[self.board.room[host.matches[0]]].append(host)
        single = (mates for room, mates in rooms.items() if self.board.holds[room] == 1)
        return [Host(self, a.matches + b.matches) for mates in single for a, b in pairwise(mates)]

    def _start(self) -> None:
        """Published matches take their own days first, and then the others theirs."""
        board, matches = self.board, self.board.problem.matches
        for number in sorted(self.host_of, key=lambda each: not matches[each].is_published):
            if matches[number].near and len(board.open_days(number)):
                board.reassign(board.choice([number], [board.costs[number].argmin()]))
        for host in self.hosts:
            self._step(host, 0)

    def take_bearings(self, ends: float) -> None:
        """Learn what a plan must cost at the least, and which days are likely to get there."""
        if relaxed := relax(self.board.problem, ends):
            self.least = max(self.least, relaxed.least)
            self._leaning[:] = -np.log(relaxed.shares.clip(LEAST_SHARE))

    def is_perfect(self) -> bool:
        left_out, cost = self.best
        return LEFT_OUT * left_out + self._crowding_and_moves(cost) <= self.least

    def _crowding_and_moves(self, cost: float) -> int:
        board = self.board
        placed = np.flatnonzero(board.day != PARKED)
        return round(cost - float((board.costs[placed, board.day[placed]] % MOVED).sum()))

    def anneal(self, ends: float, most_steps: float) -> None:
        if self.is_perfect():
            return
        board, began = self.board, time.monotonic()
        for step in count():
            if (now := time.monotonic()) >= ends or step >= most_steps or not self.hosts:
                break
            done = step / most_steps if most_steps < inf else (now - began) / (ends - began)
            heat = HOT * (COLD / HOT) ** done
            if step % KICK_EVERY == 0 and len(board.left_out) > self.fewest_left_out:
                self._make_way(self.random.choice(board.left_out), heat)
            elif step % SHAKE_EVERY == 0:
                self._make_way(self.random.randrange(len(board.home)), heat)
            else:
                self._step(self.random.choice(self.hosts), heat)
            if step % 4 == 0 and (score := board.score()) < self.best:
                self.best, self._best_board = score, board.snapshot()
                if self.is_perfect():
                    break
        board.restore(self._best_board)

    def settle(self, ends: float) -> None:
        """Take only what is no worse, with home and away alternating where that is free."""
        board = self.board

        def score() -> tuple[int, float]:
            left_out, cost = board.score()
            return left_out, round(cost + A_BREAK * board.breaks(), 6)

        best, fruitless = score(), 0
        while fruitless < 10 * len(self.hosts) and time.monotonic() < ends:
            before, (choice, _is_exact) = board.snapshot(), self.random.choice(self.hosts).choose()
            board.reassign(choice, board.cost_in_breaks(choice) + self._noise_for(choice, 0.001))
            fruitless = 0 if (now := score()) < best else fruitless + 1
            if now <= best:
                best = now
            else:
                board.restore(before)
        self.best, self._best_board = board.score(), board.snapshot()

    def _noise_for(self, choice: Choice, heat: float) -> np.ndarray:
        start = self.random.randrange(NOISE - choice.costs.size)
        return heat * self._noise[start : start + choice.costs.size].reshape(choice.costs.shape)

    def _leaning_noise(self, choice: Choice, heat: float) -> np.ndarray:
        leaning = self._leaning.take(choice.matches, 0).take(choice.days, 1)
        return np.asarray(self._noise_for(choice, heat) + heat * leaning)

    def _step(self, host: "Host", heat: float) -> None:
        board, (choice, is_exact) = self.board, host.choose()
        if is_exact:
            board.reassign(choice, self._leaning_noise(choice, heat))
            return
        before, score = board.snapshot(), board.score()
        board.reassign(choice, self._leaning_noise(choice, heat))
        if not self._is_acceptable(score, heat):
            board.restore(before)

    def _make_way(self, match: int, heat: float) -> None:
        """Put a match on one of its days, whatever is in the way, and place those anew.

        No step would do that, since one team's step does not see what another would gain.
        """
        board = self.board
        if not len(days := board.open_days(match)):
            return
        before, score, day = board.snapshot(), board.score(), self.random.choice(days)
        lifted = {match, *board.in_the_way(match, day)}
        board.park(list(lifted))
        board.reassign(board.choice([match], [day]))
        own = self.host_of[match]
        choice, _is_exact = own.choose()
        stays = INSISTED_ON * np.outer(choice.matches == match, choice.days == day)
        board.reassign(choice, self._leaning_noise(choice, heat) - stays)
        others = (self.host_of[each] for each in sorted(lifted) if self.host_of[each] is not own)
        for host in [*dict.fromkeys(others), own]:
            self._step(host, heat)
        if not self._is_acceptable(score, heat):
            board.restore(before)

    def _is_acceptable(self, before: tuple[int, float], heat: float) -> bool:
        return self.board.score() <= (before[0], before[1] + heat * self.random.expovariate(1))


class Host:
    """The matches that one team hosts in one room, or two teams."""

    def __init__(self, search: Search, matches: list[int]) -> None:
        self.board, self.random, self.matches = search.board, search.random, matches
        self.days: list[int] = np.flatnonzero((self.board.costs[matches] < NEVER).any(0)).tolist()
        self._series = {match: self.board.problem.matches[match].series for match in matches}
        are_apart = all(later - day > REACH for day, later in pairwise(self.days))
        is_simple = are_apart and len(set(self._series.values())) == len(matches)
        is_small = len(matches) * len(self.days) < NOISE / 16
        self._all = self.board.choice(matches, self.days) if is_simple and is_small else None

    def most_placed(self) -> int:
        """If no other team hosted anything."""
        possible = self.board.costs[np.ix_(self.matches, self.days)] < NEVER
        return int((assign(-possible.astype(float), np.array(self.days)) != PARKED).sum())

    def choose(self) -> tuple[Choice, bool]:
        """Some of its matches and days, and whether each match can stay where it is."""
        if self._all:
            return self._all, True
        random, day_of = self.random, self.board.day
        held = {self._series[m]: m for m in random.sample(self.matches, len(self.matches))}
        matches = list(held.values())[:MOST_DAYS_A_STEP]
        released = random.choice(matches) if random.random() < 0.2 else None
        current = [int(day_of[each]) for each in matches if each != released]
        days: set[int] = set()
        barred = {PARKED}
        for day in current + random.sample(self.days, min(len(self.days), MOST_DAYS_A_STEP)):
            if day not in barred and len(days) < MOST_DAYS_A_STEP:
                days.add(day)
                barred.update(range(day - REACH, day + REACH + 1))
        free = [each for each in matches if each == released or day_of[each] in {*days, PARKED}]
        return self.board.choice(free, sorted(days)), released is None
