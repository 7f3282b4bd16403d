"""The site as uvicorn runs it: Django on a few threads, and live streams on the event loop."""

import asyncio
import gc
import re
import sys
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from canonniers_site.core.asgi import Receive, Scope, Send, with_whole_bodies
from canonniers_site.core.memory import share_one_heap
from canonniers_site.embedded import start_celery, stop_celery
from canonniers_site.heartbeat import keep_beating
from canonniers_site.live.hub import hub
from canonniers_site.live.shortcuts import with_shortcut
from canonniers_site.live.streams import with_streams
from canonniers_site.signals import warming_up

# Each kind of request has threads of its own, so that a move never queues behind a download, and
# those that take much memory go one at a time. The first pattern that fits the path decides.
THREADS = {
    r"/games/|/static/|/healthz": 4,
    r"/imports/|/plans/|.*/(import|crest|draw|the-rest)/$": 1,
    r".*\.(csv|xlsx|ics)$|/account/data|.*/calendar/$": 1,
    r"": 4,
}

_django: Any = get_wsgi_application()
_pools = {re.compile(paths): WSGIMiddleware(_django, workers=n) for paths, n in THREADS.items()}
_tables, *_others, _pages = _pools.values()


def pool_for(path: str) -> Any:
    return next(pool for paths, pool in _pools.items() if paths.match(path))


async def _in_its_pool(scope: Scope, receive: Receive, send: Send) -> None:
    await pool_for(scope["path"])(scope, receive, send)


_site = with_whole_bodies(with_shortcut(with_streams(_in_its_pool), _tables.executor))


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] != "lifespan":
        await _site(scope, receive, send)
        return

    await receive()
    share_one_heap()
    reverse("home")  # loads every view now, and not under the first visitor
    # Otherwise collections stall moves, going through all that code and every open stream again.
    gc.freeze()
    gc.set_threshold(20_000)
    # A move waits this long for the interpreter after each of its queries. The default is 5 ms.
    sys.setswitchinterval(0.0005)
    _pages.executor.submit(warming_up.send, None)
    async with hub.running():
        heartbeat = asyncio.create_task(keep_beating(_tables.executor, _pages.executor))
        if not settings.REDIS_URL:
            start_celery()
        try:
            await send({"type": "lifespan.startup.complete"})
            await receive()
        finally:  # a second Ctrl-C cancels the wait
            heartbeat.cancel()
            stop_celery()
    await send({"type": "lifespan.shutdown.complete"})
