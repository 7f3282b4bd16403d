"""Long computations, kept away from pages and clocks.

With Redis they are tasks on a queue of their own. Without it, Celery lives in the web process, so
the task waits on a side thread while a child process, with its own interpreter, does the work.
"""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache as once
from typing import Any, TypeVar

from django.conf import settings
from django.core.cache import cache
from django.db import connection

from canonniers_site.core.queue import enqueue

logger = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE_SECONDS = 15

_side_thread = ThreadPoolExecutor(1, "thinking")


def ask(task: str, *ids: int, occasion: object = "") -> None:
    """Queue the task, unless it was a moment ago: sweeps and polling pages keep asking."""
    if cache.add(f"asked:{task}:{ids}:{occasion}".replace(" ", ""), True, PATIENCE_SECONDS):
        enqueue(task, *ids)


def run_aside(job: Callable[..., None], *ids: int) -> None:
    """The body of a thinking task."""

    def run() -> None:
        try:
            job(*ids)
        except Exception:
            logger.exception("%s%s failed", job.__name__, ids)
        finally:
            connection.close()

    if settings.REDIS_URL:
        job(*ids)
    else:
        _side_thread.submit(run)


def compute(function: Callable[..., T], *arguments: Any) -> T:
    """`function` and its arguments must be plain Python, with no Django in them."""
    if settings.REDIS_URL:
        return function(*arguments)
    try:
        return _child().submit(function, *arguments).result()
    except BrokenProcessPool:
        _child.cache_clear()
        raise


def stop() -> None:
    """Wait for the job under way, and drop those in line. No task may be running."""
    _side_thread.shutdown(cancel_futures=True)


def give_way() -> None:
    """Let this process have only the time that pages and clocks leave."""
    if hasattr(os, "nice"):
        os.nice(10)


@once
def _child() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _serve_the_parent)


def _serve_the_parent() -> None:
    def leave_with_it() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    # Ctrl-C and systemd signal every process, and the parent still wants the answer under way.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    give_way()
    threading.Thread(target=leave_with_it, daemon=True).start()
