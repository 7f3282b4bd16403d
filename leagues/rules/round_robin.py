"""Round robins with as few consecutive home or away matches as can be had (de Werra, 1981)."""

from collections.abc import Hashable, Mapping
from itertools import combinations
from typing import TypeVar

Team = TypeVar("Team")
Pairing = tuple[int, int]


def round_robin(teams: int, legs: int = 1) -> list[list[Pairing]]:
    """The (home, away) pairs of each round, for teams numbered from 0. Byes are left out."""
    first = _one_leg(teams)
    second = [[(away, home) for home, away in pairs] for pairs in first]
    return [pairs for leg in range(legs) for pairs in (second if leg % 2 else first)]


def _one_leg(teams: int) -> list[list[Pairing]]:
    # An odd number of teams stand in a circle. Each round, one of them sits out or, with an even
    # number, meets the team at the hub.
    circle = teams if teams % 2 else teams - 1
    rounds = []
    for pivot in range(circle):
        pairs = []
        for step in range(1, circle // 2 + 1):
            ahead, behind = (pivot + step) % circle, (pivot - step) % circle
            pairs.append((ahead, behind) if step % 2 else (behind, ahead))
        if teams > circle:
            # Swapping the hub's last three keeps the turn of the legs from making three in a row.
            pivot_at_home = (pivot % 2 == 0) != (teams >= 6 and pivot >= circle - 3)
            pairs.append((pivot, circle) if pivot_at_home else (circle, pivot))
        rounds.append(pairs)
    return rounds


def line_up(club_of: Mapping[Team, Hashable]) -> list[Team]:
    """Number the teams so that those of one club meet early, before anything is at stake."""
    met_in = {
        frozenset(pair): number
        for number, pairs in enumerate(_one_leg(len(club_of)))
        for pair in pairs
    }
    clubs: dict[Hashable, list[Team]] = {}
    for team, club in club_of.items():
        clubs.setdefault(club, []).append(team)

    free = list(range(len(club_of)))
    placed: dict[int, Team] = {}
    for teams in sorted(clubs.values(), key=len, reverse=True):
        numbers = _meeting_early(len(teams), free, met_in)
        placed.update(zip(numbers, teams, strict=True))
        free = [number for number in free if number not in numbers]
    return [placed[number] for number in sorted(placed)]


def _meeting_early(count: int, free: list[int], met_in: dict[frozenset[int], int]) -> list[int]:
    if count == 1:
        return free[:1]
    chosen = list(min(combinations(free, 2), key=lambda pair: met_in[frozenset(pair)]))
    while len(chosen) < count:
        others = (number for number in free if number not in chosen)
        chosen.append(min(others, key=lambda n: max(met_in[frozenset((n, c))] for c in chosen)))
    return chosen
