"""Swiss pairings: like meets like, no pair meets twice, and nobody gets two byes."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations, groupby

from leagues.rules.matching import cheapest_pairing

Pair = tuple[int, int | None]
"""Home and away, or a team and None for its bye."""


def usual_rounds(teams: int) -> int:
    """Enough for one team alone to have won every match."""
    return max(teams - 1, 1).bit_length()


def most_rounds(teams: int) -> int:
    return teams - 1 + teams % 2


def pair_round(
    ranked: Sequence[int],
    points: Mapping[int, int],
    history: Sequence[Pair],
    rounds_after: int = 0,
) -> list[Pair] | None:
    """The next round, or None if these teams can no longer all be paired. Oldest history first."""
    met, venues = set(map(frozenset, history)), _venues(history)
    costs = {
        pair: cost for pair, cost in _costs(ranked, points).items() if frozenset(pair) not in met
    }
    # Two teams that both need a change of venue meet only if no other pairing exists.
    dearest = len(ranked) * max(costs.values(), default=0) + 1
    for one, other in costs:
        if other is not None and _run(venues[one]) * _run(venues[other]) == 4:
            costs[one, other] += dearest
    needed = (len(ranked) + 1) // 2
    best = cheapest_pairing(costs)
    if len(ranked) < 2 or len(best) < needed:
        return None
    # While each team still has half the field to meet, a pairing always exists (Dirac, 1952).
    busiest = max(Counter(team for pair in history for team in pair).values(), default=0)
    if busiest + rounds_after >= needed:
        best = _leaving_room(best, costs, rounds_after)

    def time_at_home(team: int) -> tuple[int, int, int]:
        run = _run(venues[team])
        return run, sum(venues[team]), sum(venues[team][-1:])

    return [
        (other, one)
        if other is not None and time_at_home(other) < time_at_home(one)
        else (one, other)
        for one, other in best
    ]


def _venues(history: Sequence[Pair]) -> defaultdict[int, list[int]]:
    """Each team's matches: 1 at home, -1 away."""
    venues = defaultdict[int, list[int]](list)
    for home, away in history:
        if away is not None:
            venues[home].append(1)
            venues[away].append(-1)
    return venues


def _run(venues: list[int]) -> int:
    """2 after two at home, -2 after two away, and otherwise 0."""
    return sum(venues[-2:]) if len(venues) > 1 else 0


def _costs(ranked: Sequence[int], points: Mapping[int, int]) -> dict[Pair, int]:
    """A gap in points costs most. Among equals, the top half meets the bottom half."""
    size = len(ranked)
    half = {score: len(list(level)) // 2 for score, level in groupby(ranked, points.__getitem__)}
    costs: dict[Pair, int] = {}
    for (i, one), (j, other) in combinations(enumerate(ranked), 2):
        gap = points[one] - points[other]
        costs[one, other] = gap**2 * size**3 + (j - i - (0 if gap else half[points[one]])) ** 2
    if size % 2:
        dearest = size * max(costs.values(), default=0) + 1
        costs.update({(team, None): dearest * (size - i) for i, team in enumerate(ranked)})
    return costs


def _leaving_room(best: list[Pair], costs: dict[Pair, int], rounds: int) -> list[Pair]:
    """In a long event the best pairing can leave none for a later round, so try others near it."""
    for avoided in (None, *best):
        pairs = cheapest_pairing({pair: cost for pair, cost in costs.items() if pair != avoided})
        left, round_ = costs, pairs
        for _ in range(rounds):
            left = {pair: cost for pair, cost in left.items() if pair not in round_}
            round_ = cheapest_pairing(left)
        if len(pairs) == len(round_) == len(best):
            return pairs
    return best
