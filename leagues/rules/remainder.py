"""The rounds that complete a league which someone else began."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from leagues.rules.matching import cheapest_pairing
from leagues.rules.round_robin import Pairing

# The search runs while an organiser waits, so a larger league gets fewer tries.
MOST_TRIES = 40
PAIRS_TO_WEIGH = 60_000


class Meeting(NamedTuple):
    round: int
    home: int
    away: int


def remaining_rounds(
    teams: Sequence[int], so_far: Iterable[Meeting], legs: int
) -> list[list[Pairing]]:
    """Rounds after which every pair has met at least `legs` times.

    Pairs that met longest ago go first, so a whole first leg gets its mirror image. Of several
    tries, always the same ones, it keeps the fewest rounds and then the shortest runs at one venue.
    """
    meetings = sorted(so_far)
    tries = [_Season(teams, meetings, legs, seed=0)]
    while len(tries) < min(MOST_TRIES, PAIRS_TO_WEIGH // (tries[0].weighed + 1)):
        tries.append(_Season(teams, meetings, legs, seed=len(tries)))
    best = min(tries, key=lambda each: (len(each.rounds), not each.has_caught_up, each.monotony))
    return best.rounds


class _Season:
    """One try, a round at a time."""

    def __init__(self, teams: Sequence[int], so_far: list[Meeting], legs: int, seed: int) -> None:
        self.rounds: list[list[Pairing]] = []
        self.weighed = self.monotony = 0
        self.has_caught_up = False
        self._hosted: Counter[Pairing] = Counter()
        self._last_met: defaultdict[frozenset[int], int] = defaultdict(int)
        self._run: Counter[int] = Counter()  # at home if positive, away if negative
        self._balance: Counter[int] = Counter()
        for meeting in so_far:
            self._note(meeting)
        number, rng = max(self._last_met.values(), default=0), Random(seed)
        pairs = list(combinations(teams, 2))
        if seed % 2 == 0:
            self._catch_up(pairs, [each for each in so_far if each.round == number], legs, rng)
        while pairs := [pair for pair in pairs if self._times_met(*pair) < legs]:
            number += 1
            self._add_round(number, pairs, rng)

    def _catch_up(self, pairs: list[Pairing], last: list[Meeting], legs: int, rng: Random) -> None:
        """A file may stop in the middle of a round, whose other matches then come first."""
        busy = {team for each in last for team in (each.home, each.away)}
        fewest = min([legs - 1, *(self._times_met(*pair) for pair in pairs)])
        due = [pair for pair in pairs if self._times_met(*pair) == fewest]
        idle = [pair for pair in due if busy.isdisjoint(pair)]
        if last and idle:
            self.has_caught_up = True
            self._add_round(last[0].round, idle, rng)

    def _add_round(self, number: int, pairs: list[Pairing], rng: Random) -> None:
        self.weighed += len(pairs)
        self.rounds.append(self._choose(pairs, rng))
        for home, away in self.rounds[-1]:
            self._note(Meeting(number, home, away))

    def _choose(self, pairs: list[Pairing], rng: Random) -> list[Pairing]:
        """The longest wait counts most, then the matches left to play, then venues and chance."""
        to_play = Counter(team for pair in pairs for team in pair)
        costs = {}
        for one, other in pairs:
            pair = min((one, other), (other, one), key=self._reasons_against)
            wait = self._last_met[frozenset(pair)]
            venues = 4 * self._monotony_of(*pair) + rng.randrange(12)
            costs[pair] = 1000 * wait - 100 * (to_play[one] + to_play[other]) + venues
        return cheapest_pairing(costs)

    def _reasons_against(self, pair: Pairing) -> tuple[int, int]:
        home, away = pair
        lopsided = self._balance[home] - self._balance[away]
        return self._hosted[pair], self._monotony_of(home, away) + lopsided

    def _monotony_of(self, home: int, away: int) -> int:
        return max(self._run[home], 0) ** 3 + max(-self._run[away], 0) ** 3

    def _times_met(self, one: int, other: int) -> int:
        return self._hosted[one, other] + self._hosted[other, one]

    def _note(self, meeting: Meeting) -> None:
        number, home, away = meeting
        self.monotony += self._monotony_of(home, away)
        self._hosted[home, away] += 1
        self._last_met[frozenset((home, away))] = number
        self._run[home] = max(self._run[home], 0) + 1
        self._run[away] = min(self._run[away], 0) - 1
        self._balance.update({home: 1, away: -1})
