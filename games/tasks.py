from celery import shared_task

from canonniers_site.core import thinking
from canonniers_site.core.queue import enqueue
from games.services import clocks, expert, outages, tidying

# A later sweep asks again, so a backlog of these would only grow.
SWEEP_SECONDS = 3


@shared_task
def advance(game_id: int, version: int) -> None:
    clocks.advance(game_id, version)


@shared_task
def sweep() -> None:
    """Queue whatever is due, a task for each game, so that a broken one holds up no other."""
    outages.note_sweep()
    clocks.give_last_calls()
    for game_id, version in clocks.overdue():
        enqueue(advance.name, game_id, version, expires=SWEEP_SECONDS)


@shared_task
def tidy_up() -> None:
    tidying.close_abandoned_tables()
    tidying.clear_away_old_tables()


@shared_task
def think(game_id: int, version: int) -> None:
    thinking.run_aside(expert.play, game_id, version)


@shared_task
def give_advice(advice_id: int) -> None:
    thinking.run_aside(expert.give_advice, advice_id)
