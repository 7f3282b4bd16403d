"""What the other apps use: asking for a job, and seeing how far it is."""

from functools import partial

from celery import current_app
from django.db import transaction

from canonniers_site.core.redis_outage import unless_down
from canonniers_site.jobs.kinds import Lane, kinds
from canonniers_site.jobs.models import Job, as_text

RUN, SWEEP = "jobs.run", "jobs.sweep"


def run_soon(name: str, *ids: int, countdown: float | None = None) -> None:
    """Once the transaction commits. If the message is lost, the next sweep finds the work."""
    lane = kinds()[name].lane
    task, arguments = (SWEEP, [name]) if lane is Lane.BATCH else (RUN, [name, *ids])
    options = {"queue": lane.value, "countdown": countdown, "ignore_result": True, "retry": False}
    send = partial(current_app.send_task, task, arguments, **options)  # type: ignore[arg-type]
    transaction.on_commit(lambda: unless_down(send, None))


def progress_of(name: str, *ids: int) -> int:
    job = Job.objects.filter(name=name, arguments=as_text(ids)).first()
    return job.progress if job else 0
