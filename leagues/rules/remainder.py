"""The rounds that complete a league which someone else began."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from leagues.rules.matching import cheapest_pairing
from leagues.rules.round_robin import Pairing


class Meeting(NamedTuple):
    round: int
    home: int
    away: int


def remaining_rounds(
    teams: Sequence[int], so_far: Iterable[Meeting], legs: int
) -> list[list[Pairing]]:
    """Rounds after which every pair has met at least `legs` times.

    Pairs that met longest ago go first, so a whole first leg gets its mirror image.
    """
    met: defaultdict[frozenset[int], list[Meeting]] = defaultdict(list)
    at_home: Counter[int] = Counter()

    def note(meeting: Meeting) -> None:
        met[frozenset((meeting.home, meeting.away))].append(meeting)
        at_home.update({meeting.home: 1, meeting.away: -1})

    def last_round(pair: Pairing) -> int:
        return max((each.round for each in met[frozenset(pair)]), default=0)

    def host_first(pair: Pairing) -> Pairing:
        hosted = Counter(each.home for each in met[frozenset(pair)])
        home, away = sorted(pair, key=lambda team: (hosted[team], at_home[team]))
        return home, away

    for meeting in so_far:
        note(meeting)
    pairs = list(combinations(teams, 2))
    number = max(map(last_round, pairs), default=0)
    rounds: list[list[Pairing]] = []
    while pairs := [pair for pair in pairs if len(met[frozenset(pair)]) < legs]:
        number += 1
        chosen = cheapest_pairing({pair: last_round(pair) for pair in pairs})
        rounds.append([host_first(pair) for pair in chosen])
        for home, away in rounds[-1]:
            note(Meeting(number, home, away))
    return rounds
