"""The site as uvicorn runs it: Django on a few threads, and live streams on the event loop."""

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from canonniers_site.embedded import start_celery
from canonniers_site.live.hub import hub
from canonniers_site.live.streams import Receive, Scope, Send, with_streams

REQUEST_THREADS = 8

_site = with_streams(WSGIMiddleware(get_wsgi_application(), workers=REQUEST_THREADS))  # type: ignore[arg-type]


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] != "lifespan":
        await _site(scope, receive, send)
        return
    await receive()
    async with hub.running():
        if not settings.REDIS_URL:
            start_celery()
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})
