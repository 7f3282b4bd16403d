"""Server-sent events, streamed after Django has finished with the request.

A streaming Django view would hold a thread and a database connection for as long as the tab
stays open. Here an ordinary view says who may listen to what, and the event loop does the waiting.
"""

import asyncio
from collections.abc import Awaitable, Callable, MutableMapping
from typing import Any

from canonniers_site.live.hub import Listener, hub

Scope = MutableMapping[str, Any]
Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

CHANNEL_HEADER = "x-live-channel"
HEARTBEAT_SECONDS = 15


def with_streams(site: Application) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        channel = b""

        async def send_unless_stream(message: Message) -> None:
            nonlocal channel
            if message["type"] == "http.response.start" and scope["method"] == "GET":
                channel = dict(message["headers"]).get(CHANNEL_HEADER.encode(), b"")
                if channel:
                    await send(
                        _without_headers(message, CHANNEL_HEADER.encode(), b"content-length")
                    )
            if not channel:
                await send(message)

        await site(scope, receive, send_unless_stream)
        if channel:
            await _stream(channel.decode().split(), receive, send)

    return application


def _without_headers(message: Message, *names: bytes) -> Message:
    return {**message, "headers": [pair for pair in message["headers"] if pair[0] not in names]}


async def _stream(channels: list[str], receive: Receive, send: Send) -> None:
    with hub.listening(channels) as listener:
        watcher = asyncio.create_task(_close_on_disconnect(listener, receive))
        # Something may have changed between the page's rendering and now.
        listener.tell("")
        try:
            while event := await _next_event(listener):
                await send({"type": "http.response.body", "body": event, "more_body": True})
            await send({"type": "http.response.body"})
        finally:
            watcher.cancel()


async def _next_event(listener: Listener) -> bytes | None:
    try:
        async with asyncio.timeout(HEARTBEAT_SECONDS):
            await listener.wakeup.wait()
    except TimeoutError:
        return b"event: heartbeat\ndata:\n\n"
    listener.wakeup.clear()
    return None if listener.closed else f"event: changed\ndata: {listener.message}\n\n".encode()


async def _close_on_disconnect(listener: Listener, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    listener.close()
