"""Drawing fragments for the streams that carry them.

Nine people at a table would otherwise make nine requests for each move. Here the table is read
once, and viewers who see the same thing share one drawing.
"""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import Any, NoReturn

from django.db import connection

from canonniers_site.live.listeners import CHANGED, Fragment, Listener, Render, event

logger = logging.getLogger(__name__)

Subject = tuple[Render, str]
Audience = dict[Listener, Any]
"""Each listener's viewer."""

BACKLOG = 2
ONLOOKERS_SHARE = 8


class RenderQueue:
    """One subject at a time, oldest first. Under overload, changes merge instead of queueing.

    With a backlog, those who must act are served first, and onlookers get one turn in eight.
    """

    def __init__(self) -> None:
        self._urgent: dict[Subject, Audience] = {}
        self._onlookers: dict[Subject, Audience] = {}
        self._turns = count(1)
        self._has_work = asyncio.Event()

    def ask(self, listener: Listener, fragment: Fragment) -> None:
        waiting = self._urgent if fragment.is_urgent else self._onlookers
        waiting.setdefault(fragment.subject, {})[listener] = fragment.viewer
        self._has_work.set()

    def _take(self) -> tuple[Subject, Audience]:
        is_their_turn = self._onlookers and next(self._turns) % ONLOOKERS_SHARE == 0
        subject = next(iter(self._onlookers if is_their_turn or not self._urgent else self._urgent))
        audience = self._urgent.pop(subject, {})
        if is_their_turn or len(self._urgent) < BACKLOG:
            audience |= self._onlookers.pop(subject, {})
        return subject, audience

    async def work(self) -> NoReturn:
        loop, thread = asyncio.get_running_loop(), ThreadPoolExecutor(1, "render")
        while True:
            await self._has_work.wait()
            subject, viewers = self._take()
            if not (self._urgent or self._onlookers):
                self._has_work.clear()
            events = await loop.run_in_executor(thread, _draw, *subject, set(viewers.values()))
            for listener, viewer in viewers.items():
                listener.tell(events.get(viewer, CHANGED))


def _draw(render: Render, key: str, viewers: set[Any]) -> dict[Any, bytes]:
    """A viewer who is left out is told to ask for the fragment, and so learns what is wrong."""
    try:
        return {viewer: event("fragment", html) for viewer, html in render(key, viewers).items()}
    except Exception:
        logger.exception("The live fragment of %s could not be drawn", key)
        connection.close()
        return {}
