"""Celery's worker and beat as threads of the web process, for a site without Redis."""

import threading

from celery.beat import Service
from celery.worker import WorkController

from canonniers_site.celery import app

THREADS = 3


def start_celery() -> None:
    # Daemons, as there is nothing to save on the way out: the next sweep finds what was due.
    for job in (_work, _beat):
        threading.Thread(target=job, name=f"celery{job.__name__}", daemon=True).start()


def _work() -> None:
    WorkController(
        app=app,
        pool_cls="threads",
        concurrency=THREADS,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    ).start()


def _beat() -> None:
    Service(app, max_interval=1, scheduler_cls=app.conf.beat_scheduler).start()
