"""ASGI's types, and a guard against slow senders."""

from collections.abc import Awaitable, Callable, MutableMapping
from tempfile import SpooledTemporaryFile
from typing import Any

from django.conf import settings

Scope = MutableMapping[str, Any]
Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

CHUNK = 256 * 1024


def with_whole_bodies(site: Application) -> Application:
    """Django gets a request once it has all come, or a few slow phones would hold every thread."""

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        # Django reads no more than the stated length, and refuses a large one unread.
        length = int(dict(scope["headers"]).get(b"content-length", 0))
        if not 0 < length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            await site(scope, receive, send)
            return
        with SpooledTemporaryFile(CHUNK) as body:
            while body.tell() < length:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return
                body.write(message["body"])
            body.seek(0)

            async def replay() -> Message:
                chunk = body.read(CHUNK)
                return {"type": "http.request", "body": chunk, "more_body": body.tell() < length}

            await site(scope, replay, send)

    return application
