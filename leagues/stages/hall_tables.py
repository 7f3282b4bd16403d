"""Numbering the tables of a hall."""

from collections import defaultdict
from itertools import count

from leagues.models import Competition, Fixture


def number(competition: Competition) -> None:
    """A round's tables go from 1. A bracket's rounds overlap, so a tie takes the first free one."""
    pending = competition.fixtures.pending().order_by("round__number", "pk")
    if not (competition.is_in_a_hall and pending.filter(hall_table=None).exists()):
        return
    taken, given = defaultdict[int | None, set[int]](set), defaultdict[int, list[int]](list)
    rows = pending.values_list("pk", "round", "tie", "hall_table")
    for pk, round_, tie, table in sorted(rows, key=lambda row: row[3] is None):
        theirs = taken[round_ if tie is None else None]
        if table is None:
            table = next(each for each in count(1) if each not in theirs)
            given[table].append(pk)
        theirs.add(table)
    for table, fixtures in given.items():
        Fixture.objects.filter(pk__in=fixtures).update(hall_table=table)
