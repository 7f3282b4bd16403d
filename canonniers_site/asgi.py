"""The site as uvicorn runs it: Django on a few threads, and live streams on the event loop."""

import asyncio
import gc
import sys

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from canonniers_site.core.asgi import Receive, Scope, Send, with_whole_bodies
from canonniers_site.embedded import start_celery, stop_celery
from canonniers_site.live.hub import hub
from canonniers_site.live.streams import with_streams

REQUEST_THREADS = 8

_django = WSGIMiddleware(get_wsgi_application(), workers=REQUEST_THREADS)  # type: ignore[arg-type]
_site = with_streams(with_whole_bodies(_django))  # type: ignore[arg-type]


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] != "lifespan":
        await _site(scope, receive, send)
        return
    from canonniers_site.heartbeat import keep_beating  # it needs Django to be set up

    await receive()
    reverse("home")  # loads every view now, and not under the first visitor
    # Otherwise collections stall moves, going through all that code and every open stream again.
    gc.freeze()
    gc.set_threshold(20_000)
    # A move waits this long for the interpreter after each of its queries. The default is 5 ms.
    sys.setswitchinterval(0.001)
    async with hub.running():
        heartbeat = asyncio.create_task(keep_beating(_django.executor))
        if not settings.REDIS_URL:
            start_celery()
        try:
            await send({"type": "lifespan.startup.complete"})
            await receive()
        finally:  # a second Ctrl-C cancels the wait
            heartbeat.cancel()
            stop_celery()
    await send({"type": "lifespan.shutdown.complete"})
