"""Turning a fixture's finished games into its result."""

from typing import Any

from django.utils import timezone

from canonniers_site.core.queue import enqueue
from games.engine.events import Stoppage
from games.models import Game
from leagues.models import Competition, Fixture, GoalPile, Result, Table
from leagues.rules.outcomes import Verdict, conceded_score, fixture_verdict
from leagues.services import results
from leagues.services.guards import changed

GIVING_UP = {Stoppage.RESIGNED, Stoppage.WALKED_OUT}


def on_game_finished(game: Game, **kwargs: Any) -> None:
    """Runs inside the game's last transaction, so it makes one write and leaves the rest."""
    for fixture_id in Table.objects.filter(game=game).values_list("fixture", flat=True):
        Fixture.objects.filter(pk=fixture_id).update(due_at=timezone.now())
        enqueue("leagues.tasks.look_after", fixture_id)


def collect(fixture: Fixture) -> None:
    # First, and so before the games are read: one that ends meanwhile makes the fixture due again.
    fixture.due_at = None
    fixture.save(update_fields=["due_at"])
    tables = list(fixture.tables.in_play())
    if tables and all(table.game.status == Game.Status.OVER for table in tables):
        piles = [pile for table in tables for pile in _goal_piles(table)]
        results.record(fixture, _result(fixture.competition, tables), piles)
    changed(fixture.competition, only=fixture)


def _result(competition: Competition, tables: list[Table]) -> Result:
    scores = [_score(table, competition.forfeit_goals) for table in tables]
    home_goals, away_goals = map(sum, zip(*scores, strict=True))
    verdicts = [table.verdict for table in tables]
    verdict = fixture_verdict(scores, verdicts, by_tables=competition.by_tables)
    conceded = all(table.game.stoppage in GIVING_UP for table in tables)
    return Result(
        kind=Result.Kind.CONCEDED if conceded else Result.Kind.PLAYED,
        source=Result.Source.TABLE,
        verdict=verdict,
        home_goals=home_goals,
        away_goals=away_goals,
    )


def _score(table: Table, forfeit_goals: int) -> tuple[int, int]:
    home, away = table.score
    if table.game.stoppage not in GIVING_UP:
        return home, away
    if table.verdict is Verdict.AWAY:
        return conceded_score(home, away, forfeit_goals)
    return conceded_score(away, home, forfeit_goals)[::-1]


def _goal_piles(table: Table) -> list[GoalPile]:
    in_seat = {each.seat.number: each for each in table.appearances.all()}
    return [
        GoalPile(
            side=in_seat[pile.seat].side,
            scorer_id=in_seat[pile.seat].member_id,
            cards=list(pile.cards),
            table=table,
            move=pile.move,
        )
        for pile in table.game.record().replay().goal_piles
    ]
