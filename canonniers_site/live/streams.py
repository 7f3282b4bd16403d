"""Server-sent events, streamed after Django has finished with the request.

A streaming Django view would hold a thread and a database connection for as long as the tab
stays open. Here an ordinary view says who may listen to what, and the event loop does the waiting.
"""

import asyncio
from http import HTTPStatus

from canonniers_site.core.asgi import Application, Message, Receive, Scope, Send
from canonniers_site.core.compression import GzipStream
from canonniers_site.live.hub import hub
from canonniers_site.live.listeners import Listener, Subscription, event

SUBSCRIPTION = "live.subscription"
"""Where in the scope a view leaves it."""
HEARTBEAT_SECONDS = 15
"""A stream is silent for at most twice as long."""
HEARTBEAT = event("heartbeat")


def with_streams(site: Application) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        subscription: Subscription | None = None

        async def send_unless_stream(message: Message) -> None:
            nonlocal subscription
            if message.get("status") == HTTPStatus.OK and scope["method"] == "GET":
                subscription = scope.get(SUBSCRIPTION)
                if subscription:
                    headers = [pair for pair in message["headers"] if pair[0] != b"content-length"]
                    await send({**message, "headers": headers})
            if not subscription:
                await send(message)

        await site(scope, receive, send_unless_stream)
        if subscription:
            await _stream(subscription, receive, send)

    return application


async def _stream(subscription: Subscription, receive: Receive, send: Send) -> None:
    loop, is_idle = asyncio.get_running_loop(), False
    gzip = GzipStream() if subscription.is_compressed else None

    timer: asyncio.TimerHandle

    def beat() -> None:
        nonlocal timer, is_idle
        if is_idle and not listener.event:
            listener.tell(HEARTBEAT)
        timer, is_idle = loop.call_later(HEARTBEAT_SECONDS, beat), True

    timer = loop.call_later(HEARTBEAT_SECONDS, beat)
    with hub.listening(subscription) as listener:
        watcher = asyncio.create_task(_close_when_over(listener, receive))
        try:
            while await listener.wakeup.wait() and not listener.closed:
                body, is_idle = gzip.write(listener.take()) if gzip else listener.take(), False
                await send({"type": "http.response.body", "body": body, "more_body": True})
            await send({"type": "http.response.body", "body": gzip.close() if gzip else b""})
        finally:
            watcher.cancel()
            timer.cancel()


async def _close_when_over(listener: Listener, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    listener.close()
