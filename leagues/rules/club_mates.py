"""Keeping club-mates from meeting in a first round."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

Away = TypeVar("Away", int, int | None)


def kept_apart(
    pairs: Sequence[tuple[int, Away]], club_of: Mapping[int, Hashable]
) -> list[tuple[int, Away]]:
    """Two mates trade opponents with the nearest pair that has nobody of their club.

    If there is none, their club is at every table, and no draw could do better. Byes stay.
    """
    mended = list(pairs)

    def clubs_at(index: int) -> set[Hashable]:
        return {club_of[each] for each in mended[index] if each is not None}

    matches = [index for index, (_home, away) in enumerate(pairs) if away is not None]
    for index in matches:
        if len(clubs := clubs_at(index)) == 1:
            others = [each for each in matches if not clubs & clubs_at(each)]
            if others:
                _distance, other = min((abs(each - index), each) for each in others)
                (home, away), (other_home, other_away) = mended[index], mended[other]
                mended[index], mended[other] = (home, other_away), (other_home, away)
    return mended
