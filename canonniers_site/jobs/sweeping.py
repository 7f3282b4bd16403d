"""Finding the work that is owed, and getting it done."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet
from django.utils import timezone

from canonniers_site import data_folder
from canonniers_site.jobs.kinds import BATCH_SLOTS, JobKind, Lane, kinds
from canonniers_site.jobs.models import Job, as_text
from canonniers_site.jobs.queue import run_soon
from canonniers_site.jobs.running import run

# A sweep starts no batch job after this long, so that a server can stop. The next one goes on.
BATCH_SECONDS = 3


def sweep(kind: JobKind) -> None:
    _note(kind, [as_text(ids) for ids in kind.find()])
    if kind.lane is Lane.BATCH:
        _work_through_the_batch_lane()
    elif jobs := list(_due().filter(name=kind.name)):
        # A message for each, so that a slow one holds up no other.
        queued = _due().filter(pk__in=[job.pk for job in jobs])
        queued.update(state=Job.State.QUEUED, due_at=timezone.now() + kind.lane.lease)
        for job in jobs:
            run_soon(kind.name, *job.ids)


def _due() -> QuerySet[Job]:
    return Job.objects.filter(due_at__lte=timezone.now())


def _note(kind: JobKind, found: list[str]) -> None:
    if found:
        known = set(Job.objects.filter(name=kind.name).values_list("arguments", flat=True))
        now = timezone.now()
        new = [Job(name=kind.name, arguments=ids, due_at=now) for ids in found if ids not in known]
        Job.objects.bulk_create(new, ignore_conflicts=True)


def _work_through_the_batch_lane() -> None:
    """One job of a kind at a time: a slow mail server, or ten imports, then take only one slot."""
    deadline = time.monotonic() + BATCH_SECONDS
    batch = [kind.name for kind in kinds().values() if kind.lane is Lane.BATCH]
    for name in dict.fromkeys(_due().filter(name__in=batch).values_list("name", flat=True)):
        with _turn_for(name) as is_ours:
            while is_ours and time.monotonic() < deadline:
                job = _due().filter(name=name).first()
                if job is None:
                    break
                run(kinds()[name], job.ids)


@contextmanager
def _turn_for(name: str) -> Iterator[bool]:
    with data_folder.lock(f"job-{name}", wait=False) as is_free:
        for slot in range(BATCH_SLOTS if is_free else 0):
            with data_folder.lock(f"batch-{slot}", wait=False) as has_slot:
                if has_slot:
                    yield True
                    return
    yield False
