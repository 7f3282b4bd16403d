"""Showing what a change would do, by making it and rolling it back."""

from collections.abc import Callable
from typing import NamedTuple

from django.db import transaction

from leagues.models import Competition, Fixture
from leagues.services import standings
from leagues.services.standings import Row


class Preview(NamedTuple):
    rows: list[tuple[Row, Row]]
    """Before and after, for each team whose line in the table changes."""
    matches_lost: list[str]
    matches_made: list[str]
    winners: tuple[str, str]
    draws_lots: bool
    """Then the real outcome may be another than the one shown."""


def what_if(competition: Competition, change: Callable[[], object]) -> Preview:
    with transaction.atomic():
        old_rows, old_matches, old_winners = _snapshot(competition)
        rulings = competition.rulings.count()
        change()
        draws_lots = competition.rulings.count() > rulings
        rows, matches, winners = _snapshot(competition)
        transaction.set_rollback(True)
    competition.refresh_from_db()
    pairs = [(old_rows[team], row) for team, row in rows.items() if team in old_rows]
    return Preview(
        rows=[(old, new) for old, new in pairs if _figures(old) != _figures(new)],
        matches_lost=[name for key, name in old_matches.items() if key not in matches],
        matches_made=[name for key, name in matches.items() if key not in old_matches],
        draws_lots=draws_lots,
        winners=(old_winners, winners),
    )


def _figures(row: Row) -> tuple[int, ...]:
    return row.rank, row.tally.points, row.tally.played, row.tally.goal_difference


def _snapshot(competition: Competition) -> tuple[dict[int, Row], dict[int, str], str]:
    rows = standings.compute(competition).rows if competition.has_table else []
    ties = competition.fixtures.exclude(tie=None).exclude(status=Fixture.Status.VOID).for_display()
    winners = competition.entries.filter(final_rank=1).select_related("club")
    return (
        {row.team.id: row for row in rows},
        {fixture.pk: f"{fixture.occasion}, {fixture}" for fixture in ties},
        ", ".join(map(str, winners)),
    )
