"""What the other apps use: announcing a change, and answering a request to listen."""

from functools import cache, partial

from django.conf import settings
from django.db import transaction
from django.http import HttpResponse
from redis import Redis

from canonniers_site.core.redis_outage import unless_down
from canonniers_site.live.hub import REDIS_PREFIX, hub
from canonniers_site.live.streams import CHANNEL_HEADER


def announce(channel: str, version: int | str = "") -> None:
    """Tell the channel's listeners, after the commit. A page already at `version` ignores it."""
    transaction.on_commit(partial(_publish, channel, str(version)))


def stream(*channels: str) -> HttpResponse:
    """The response of a view that lets its caller listen. The ASGI wrapper does the rest."""
    return HttpResponse(
        content_type="text/event-stream",
        headers={
            CHANNEL_HEADER: " ".join(channels),
            "Cache-Control": "no-store",
            "X-Accel-Buffering": "no",
        },
    )


def _publish(channel: str, message: str) -> None:
    if settings.REDIS_URL:
        unless_down(lambda: _redis().publish(REDIS_PREFIX + channel, message), 0)
    else:
        hub.deliver_from_any_thread(channel, message)


@cache
def _redis() -> Redis:
    return Redis.from_url(settings.REDIS_URL, **settings.REDIS_TIMEOUTS)
