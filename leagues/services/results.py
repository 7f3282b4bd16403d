"""The one way in which a result comes to count. Callers hold the competition's lock."""

from collections.abc import Collection, Sequence

from games.services import tables
from leagues.models import Fixture, GoalPile, Result, Side
from leagues.rules.outcomes import Verdict
from leagues.services import progress


def forfeit(fixture: Fixture, absent: Collection[Side], source: Result.Source) -> Result:
    goals = fixture.competition.forfeit_goals
    result = Result(kind=Result.Kind.FORFEIT, source=source, home_goals=0, away_goals=0)
    if len(absent) == 2:
        result.verdict = Verdict.BOTH_LOSE
    elif Side.AWAY in absent:
        result.verdict, result.home_goals = Verdict.HOME, goals
    else:
        result.verdict, result.away_goals = Verdict.AWAY, goals
    return result


def record(fixture: Fixture, result: Result, piles: Sequence[GoalPile] = ()) -> None:
    store(fixture, result, piles)
    progress.advance(fixture.competition)


def store(fixture: Fixture, result: Result, piles: Sequence[GoalPile] = ()) -> None:
    """As `record`, for a caller that has several to store before the competition moves on."""
    if result.source != Result.Source.TABLE and fixture.status != Fixture.Status.FINISHED:
        set_tables_aside(fixture)
    result.fixture = fixture
    result.save()
    for pile in piles:
        pile.pk, pile.result = None, result
    GoalPile.objects.bulk_create(piles)
    fixture.result, fixture.status, fixture.due_at = result, Fixture.Status.FINISHED, None
    fixture.save(update_fields=["result", "status", "due_at"])


def set_tables_aside(fixture: Fixture) -> None:
    for table in fixture.tables.in_play():
        tables.close(table.game)
    fixture.tables.update(set_aside=True)
