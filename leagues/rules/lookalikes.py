"""Spotting names that may be one club, for a person to decide."""

import re
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher

from leagues.rules.names import name_key

ALIKE = 0.84
SHORTEST_PART = 4


def lookalikes(name: str, others: Sequence[str], opponents: Collection[str]) -> list[str]:
    """`opponents` holds the keys of the clubs that it plays, which cannot be itself."""
    key = name_key(name)
    matcher = SequenceMatcher(b=key)

    def is_alike(other: str) -> bool:
        # "Cluny 2" is a second team, and no slip of the pen.
        if other in opponents or re.findall(r"\d+", other) != re.findall(r"\d+", key):
            return False
        shorter, longer = sorted((key, other), key=len)
        if len(shorter) >= SHORTEST_PART and shorter in longer:
            return True
        matcher.set_seq1(other)
        return matcher.quick_ratio() >= ALIKE and matcher.ratio() >= ALIKE

    return [other for other in others if is_alike(name_key(other))]
