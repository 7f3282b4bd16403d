"""What the other apps use: announcing a change, and answering a request to listen."""

from functools import partial

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse

from canonniers_site.live import relay
from canonniers_site.live.hub import hub
from canonniers_site.live.listeners import Fragment, Subscription
from canonniers_site.live.streams import SUBSCRIPTION


def announce(*channels: str) -> None:
    """Tell the channels' listeners, after the commit."""
    for channel in channels:
        transaction.on_commit(partial(_publish, channel))


def stream(request: HttpRequest, *channels: str, fragment: Fragment | None = None) -> HttpResponse:
    """The response of a view that lets its caller listen. The ASGI wrapper does the rest."""
    request.META.get("asgi.scope", {})[SUBSCRIPTION] = Subscription(channels, fragment)
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return HttpResponse(content_type="text/event-stream", headers=headers)


def _publish(channel: str) -> None:
    if not (settings.REDIS_URL and relay.publish(channel)):
        hub.deliver_from_any_thread(channel)
