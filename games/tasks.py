from celery import shared_task

from canonniers_site.core.queue import enqueue
from games.services import clocks, tidying


@shared_task
def advance(game_id: int, version: int) -> None:
    clocks.advance(game_id, version)


@shared_task
def sweep() -> None:
    """Queue whatever is due, a task for each game, so that a broken one holds up no other."""
    clocks.take_pulse()
    for game_id, version in clocks.overdue():
        enqueue(advance.name, game_id, version)


@shared_task
def tidy_up() -> None:
    tidying.close_abandoned_tables()
    tidying.clear_away_old_tables()
