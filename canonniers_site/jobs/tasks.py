"""Celery's only two tasks. A name that this release does not know is another's, and is dropped."""

from celery import shared_task

from canonniers_site.jobs import running, sweeping
from canonniers_site.jobs.kinds import kinds
from canonniers_site.jobs.queue import RUN, SWEEP


@shared_task(name=RUN)
def run(name: str, *ids: int) -> None:
    if kind := kinds().get(name):
        running.run(kind, ids)


@shared_task(name=SWEEP)
def sweep(name: str) -> None:
    if kind := kinds().get(name):
        sweeping.sweep(kind)
