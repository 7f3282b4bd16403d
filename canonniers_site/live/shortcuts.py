"""Answering the most frequent POST without Django's middleware, which costs more than it does."""

import asyncio
import re
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from urllib.parse import parse_qsl

from django.conf import settings
from django.db import Error, connection
from django.http.cookie import parse_cookie
from django.utils.module_loading import import_string

from canonniers_site.core.asgi import Application, Message, Receive, Scope, Send

Shortcut = Callable[[str, str, Mapping[str, str]], bool]
"""Given the key in the path, the session's key and the form, it says whether all is done."""


def with_shortcut(site: Application, threads: Executor) -> Application:
    """Whatever it leaves undone goes to `site`. The body must come whole, in its first message."""
    paths, name = settings.POST_SHORTCUT
    pattern, shortcut = re.compile(paths), import_string(name)

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if not (scope["method"] == "POST" and (found := pattern.fullmatch(scope["path"]))):
            await site(scope, receive, send)
            return
        unread = [await receive()]
        if not unread[0].get("more_body", True):
            cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
            asked = found[1], cookies.get(settings.SESSION_COOKIE_NAME, ""), unread[0]["body"]
            if await asyncio.get_running_loop().run_in_executor(threads, _try, shortcut, *asked):
                await send({"type": "http.response.start", "status": 204, "headers": []})
                await send({"type": "http.response.body"})
                return

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await site(scope, receive_again, send)

    return application


def _try(shortcut: Shortcut, key: str, session_key: str, body: bytes) -> bool:
    try:
        return shortcut(key, session_key, dict(parse_qsl(body.decode("latin-1"))))
    except Error:  # Django connects again, or else says that the site is down
        connection.close()
        return False
