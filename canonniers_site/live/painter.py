"""Drawing fragments for the streams that carry them.

Nine people at a table would otherwise make nine requests for each move. Here the table is read
once, and viewers who see the same thing share one drawing.
"""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NoReturn

from django.db import connection

from canonniers_site.live.listeners import CHANGED, Listener, Paint, Portrait, event

logger = logging.getLogger(__name__)


class Painter:
    """One subject at a time, oldest first. Under overload, changes merge instead of queueing."""

    def __init__(self) -> None:
        self._waiting: dict[tuple[Paint, str], dict[Listener, Any]] = {}
        self._has_work = asyncio.Event()

    def ask(self, listener: Listener, portrait: Portrait) -> None:
        self._waiting.setdefault(portrait.subject, {})[listener] = portrait.viewer
        self._has_work.set()

    async def work(self) -> NoReturn:
        loop, thread = asyncio.get_running_loop(), ThreadPoolExecutor(1, "painter")
        while True:
            await self._has_work.wait()
            subject = next(iter(self._waiting))
            viewers = self._waiting.pop(subject)
            if not self._waiting:
                self._has_work.clear()
            events = await loop.run_in_executor(thread, _draw, *subject, set(viewers.values()))
            for listener, viewer in viewers.items():
                listener.tell(events.get(viewer, CHANGED))


def _draw(paint: Paint, key: str, viewers: set[Any]) -> dict[Any, bytes]:
    """A viewer who is left out is told to ask for the fragment, and so learns what is wrong."""
    try:
        return {viewer: event("fragment", html) for viewer, html in paint(key, viewers).items()}
    except Exception:
        logger.exception("The live fragment of %s could not be drawn", key)
        connection.close()
        return {}
