from celery import shared_task

from canonniers_site.core.queue import enqueue
from leagues.services import reminders, timekeeper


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
