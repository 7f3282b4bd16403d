from collections.abc import Sequence

from leagues.models import Fixture, GoalPile, Result
from leagues.services import fixture_states, journal, progress


def record(fixture: Fixture, result: Result, piles: Sequence[GoalPile] = ()) -> None:
    """Make a result count, tell the players, and move on. The caller holds the lock."""
    fixture_states.finish(fixture, result, piles)
    journal.tell_result(fixture, result)
    progress.advance(fixture.competition)
