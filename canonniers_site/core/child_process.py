"""Long computations, kept away from pages and clocks.

Without Redis, Celery lives in the web process. A job then waits while a child process, with its
own interpreter, does the work.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache as once
from typing import Any, TypeVar

from django.conf import settings

T = TypeVar("T")


def compute(function: Callable[..., T], *arguments: Any) -> T:
    """`function` and its arguments must be plain Python, with no Django in them."""
    if settings.REDIS_URL:
        return function(*arguments)
    try:
        return _child_for(function).submit(function, *arguments).result()
    except BrokenProcessPool:
        _child_for.cache_clear()
        raise


def give_way() -> None:
    """Let this process have only the time that pages and clocks leave."""
    if hasattr(os, "nice"):
        os.nice(10)


@once
def _child_for(function: Callable[..., object]) -> ProcessPoolExecutor:
    """One each, or the expert would wait for a forecast."""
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
