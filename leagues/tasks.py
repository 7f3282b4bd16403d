from celery import shared_task

from canonniers_site.core import long_writes, thinking
from canonniers_site.core.queue import enqueue
from leagues.clubs.services import ratings
from leagues.fixtures.services import reminders, timekeeper
from leagues.imports.services import uploads
from leagues.pages import demo
from leagues.standings import forecasts


@shared_task
def look_after(fixture_id: int) -> None:
    timekeeper.look_after(fixture_id)


@shared_task
def sweep() -> None:
    """Queue whatever is due, a task for each fixture, so that a broken one holds up no other."""
    for fixture_id in timekeeper.claim_due():
        enqueue(look_after.name, fixture_id)


@shared_task
def remind() -> None:
    reminders.send_due()


@shared_task
def save_upload(upload_id: int) -> None:
    uploads.save(upload_id)


@shared_task
def sweep_uploads() -> None:
    long_writes.recover()
    uploads.sweep()


@shared_task
def tidy_up() -> None:
    uploads.forget_old_uploads()


@shared_task
def sweep_figures() -> None:
    forecasts.ask_for_outdated()
    if ratings.are_outdated():
        thinking.ask(rate.name)


@shared_task
def forecast(competition_id: int) -> None:
    thinking.run_aside(forecasts.refresh, competition_id)


@shared_task
def rate() -> None:
    thinking.run_aside(ratings.refresh)


@shared_task
def keep_the_demo_going() -> None:
    demo.keep_a_match_going()
