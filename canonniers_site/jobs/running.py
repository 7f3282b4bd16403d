"""One attempt at one job."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import datetime, timedelta
from threading import Event, Thread

from django.db import Error, connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from canonniers_site.core.long_writes import BusyError
from canonniers_site.jobs.kinds import JobKind
from canonniers_site.jobs.models import Job, as_text
from canonniers_site.jobs.queue import run_soon

logger = logging.getLogger(__name__)

RENEWAL_SECONDS = 1
WHEN_BUSY_SECONDS = 3

_current: ContextVar[Job | None] = ContextVar("job", default=None)


def report_progress(done: int, total: int) -> None:
    if job := _current.get():
        job.progress = 100 * done // total


def run(kind: JobKind, ids: Sequence[int]) -> None:
    job = _claim(kind, ids)
    if job is None:
        return
    ours = Job.objects.filter(pk=job.pk, attempts=job.attempts, state=Job.State.RUNNING)
    retries = len(kind.retry_after)
    try:
        with _renewing_the_lease(kind, job, ours):
            if kind.give_up and job.attempts > retries + 1:  # each attempt killed its worker
                kind.give_up(*ids)
            else:
                kind.work(*ids)
    except BusyError:
        later = _after(WHEN_BUSY_SECONDS)
        ours.update(state=Job.State.WAITING, due_at=later, attempts=job.attempts - 1)
    except Exception as error:
        trace = None if isinstance(error, kind.expected) else error
        level = logging.ERROR if trace else logging.WARNING
        logger.log(level, "The job “%s” failed: %r", job, error, exc_info=trace)
        if kind.give_up and job.attempts > retries:
            kind.give_up(*ids)
            ours.delete()
        else:
            later = _after(kind.retry_after[min(job.attempts, retries) - 1])
            ours.update(state=Job.State.WAITING, due_at=later)
    else:
        if not ours.filter(is_asked_again=False).delete()[0] and ours.delete()[0]:
            run_soon(kind.name, *ids)


def _after(seconds: int) -> datetime:
    return timezone.now() + timedelta(seconds=seconds)


def _claim(kind: JobKind, ids: Sequence[int]) -> Job | None:
    """Of several workers that are handed the same job, one gets it."""
    now = timezone.now()
    taken = {"state": Job.State.RUNNING, "due_at": now + kind.lane.lease}
    job, is_new = Job.objects.get_or_create(
        taken | {"attempts": 1}, name=kind.name, arguments=as_text(ids)
    )
    if is_new:
        return job
    row = Job.objects.filter(pk=job.pk)
    free = row.filter(Q(state=Job.State.QUEUED) | Q(due_at__lte=now), attempts=job.attempts)
    job.attempts, job.progress = job.attempts + 1, 0
    if free.update(**taken, attempts=job.attempts, progress=0, is_asked_again=False):
        return job
    # Whoever is running it may have looked before the change that asked for it.
    row.filter(state=Job.State.RUNNING).update(is_asked_again=True)
    return None


@contextmanager
def _renewing_the_lease(kind: JobKind, job: Job, row: QuerySet[Job]) -> Iterator[None]:
    """From another thread, since nobody could see into the job's own transaction."""
    is_over = Event()

    def renew() -> None:
        while not is_over.wait(RENEWAL_SECONDS):
            with suppress(Error):
                row.update(due_at=timezone.now() + kind.lane.lease, progress=job.progress)
        connection.close()

    token = _current.set(job)
    Thread(target=renew, name="lease", daemon=True).start()
    try:
        yield
    finally:
        is_over.set()
        _current.reset(token)
