"""Celery's worker and beat as threads of the web process, for a site without Redis."""

import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from celery.beat import Service
from celery.concurrency.thread import TaskPool
from celery.worker import WorkController

from canonniers_site.celery import app
from canonniers_site.core import thinking

THREADS = 3

_task_threads = ThreadPoolExecutor(THREADS, "task")
_stopping = threading.Event()


def start_celery() -> None:
    for job in (_work, _beat):
        threading.Thread(target=job, name=f"celery{job.__name__}", daemon=True).start()


def stop_celery() -> None:
    """Finish what has begun and drop the rest, which the next start's sweep will find."""
    _stopping.set()
    _task_threads.shutdown(cancel_futures=True)
    thinking.stop()


class _Pool(TaskPool):
    """Celery's own stop takes seconds, and its timer still hands over tasks afterwards."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.executor = _task_threads

    def on_apply(self, *args: Any, **options: Any) -> Any:
        try:
            return super().on_apply(*args, **options)
        except RuntimeError:
            if _stopping.is_set():
                return None
            raise


def _work() -> None:
    WorkController(
        app=app,
        pool_cls=_Pool,
        concurrency=THREADS,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    ).start()


def _beat() -> None:
    Service(app, max_interval=1, scheduler_cls=app.conf.beat_scheduler).start()
