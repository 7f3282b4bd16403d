"""What the other apps use: announcing a change, and answering a request to listen."""

from collections.abc import Sequence
from functools import partial

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse

from canonniers_site.core.compression import accepts_gzip
from canonniers_site.live import relay
from canonniers_site.live.hub import hub
from canonniers_site.live.listeners import Fragment, Subscription
from canonniers_site.live.streams import SUBSCRIPTION


def announce(*channels: str) -> None:
    """Tell the channels' listeners, after the commit."""
    if channels:
        transaction.on_commit(partial(_publish, channels))


def stream(request: HttpRequest, *channels: str, fragment: Fragment | None = None) -> HttpResponse:
    """The response of a view that lets its caller listen. The ASGI wrapper does the rest."""
    subscription = Subscription(channels, fragment, accepts_gzip(request))
    request.META.get("asgi.scope", {})[SUBSCRIPTION] = subscription
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    if subscription.is_compressed:
        headers["Content-Encoding"] = "gzip"
    return HttpResponse(content_type="text/event-stream", headers=headers)


def _publish(channels: Sequence[str]) -> None:
    hub.deliver_from_any_thread(*channels)
    if settings.REDIS_URL:
        relay.publish(channels)
