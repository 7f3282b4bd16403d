"""Pairing those who are free at a club's evening."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from leagues.rules.matching import cheapest_pairing

Pair = tuple[int, int]


def pair_up(
    free: Sequence[int],
    tables: int,
    points: Mapping[int, int],
    tonight: Sequence[Pair],
    earlier: Sequence[Pair],
) -> list[Pair]:
    """The tables go to those who have played least tonight, and then have waited longest.

    They meet someone new tonight, or else someone they have seldom met, and of their own strength.
    """
    played = Counter(player for pair in tonight for player in pair)
    last = {player: order for order, pair in enumerate(tonight) for player in pair}
    queue = sorted(free, key=lambda player: (played[player], last.get(player, 0)))
    seated = queue[: 2 * min(tables, len(queue) // 2)]
    place = {each: n for n, each in enumerate(sorted(seated, key=points.__getitem__))}
    met_tonight, met_before = (Counter(map(frozenset, pairs)) for pairs in (tonight, earlier))
    a_rematch = len(seated) ** 2

    def cost(pair: Pair) -> int:
        meetings = met_tonight[frozenset(pair)] * (len(earlier) + 1) + met_before[frozenset(pair)]
        return meetings * a_rematch + abs(place[pair[0]] - place[pair[1]])

    return cheapest_pairing({pair: cost(pair) for pair in combinations(seated, 2)})
