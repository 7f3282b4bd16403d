"""Celery's worker and beat as threads of the web process, for a site without Redis."""

import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from celery.beat import Service
from celery.concurrency.thread import TaskPool
from celery.worker import WorkController

from canonniers_site.celery import app
from canonniers_site.jobs.kinds import BATCH_SLOTS, Lane

# A batch thread is left over for the sweeps.
THREADS = {Lane.LIVE: 3, Lane.EXPERT: 1, Lane.BATCH: BATCH_SLOTS + 1}

_lanes = {lane.value: ThreadPoolExecutor(threads, lane) for lane, threads in THREADS.items()}
_stopping = threading.Event()


def start_celery() -> None:
    for job in (_work, _beat):
        threading.Thread(target=job, name=f"celery{job.__name__}", daemon=True).start()


def stop_celery() -> None:
    """Finish what has begun and drop the rest, which the next start's sweep will find."""
    _stopping.set()
    for wait in (False, True):  # no lane goes on while another is waited for
        for threads in _lanes.values():
            threads.shutdown(wait, cancel_futures=True)


class _Pool(TaskPool):
    """Threads for each lane. They are ours, since Celery's own stop takes seconds."""

    def on_apply(self, target: Any, args: Any = (), *others: Any, **options: Any) -> Any:
        _name, _id, request, *_rest = args
        self.executor = _lanes[request["delivery_info"]["routing_key"]]
        try:
            return super().on_apply(target, args, *others, **options)
        except RuntimeError:
            if _stopping.is_set():  # Celery's timer still hands over tasks
                return None
            raise


def _work() -> None:
    WorkController(
        app=app,
        pool_cls=_Pool,
        queues=list(_lanes),
        concurrency=sum(THREADS.values()),
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    ).start()


def _beat() -> None:
    Service(app, max_interval=1, scheduler_cls=app.conf.beat_scheduler).start()
