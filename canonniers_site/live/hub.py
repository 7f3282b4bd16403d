"""The listeners of one web process."""

import asyncio
import signal
import threading
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from types import FrameType

from django.conf import settings

from canonniers_site.live import relay
from canonniers_site.live.listeners import CHANGED, Listener, Subscription
from canonniers_site.live.render_queue import RenderQueue


class Hub:
    def __init__(self) -> None:
        self._listeners: defaultdict[str, set[Listener]] = defaultdict(set)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._render_queue = RenderQueue()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                self._close_streams_on(number, self._loop)
        tasks = [asyncio.create_task(self._render_queue.work())]
        if settings.REDIS_URL:
            tasks.append(asyncio.create_task(relay.follow(self._deliver, self._wake_everyone)))
        try:
            yield
        finally:
            self._loop = None
            for task in tasks:
                task.cancel()

    @contextmanager
    def listening(self, subscription: Subscription) -> Iterator[Listener]:
        listener = Listener(subscription)
        for channel in subscription.channels:
            self._listeners[channel].add(listener)
        # Something may have changed between the page's rendering and now.
        self._wake(listener)
        try:
            yield listener
        finally:
            for channel in subscription.channels:
                self._listeners[channel].discard(listener)
                if not self._listeners[channel]:
                    del self._listeners[channel]

    def deliver_from_any_thread(self, *channels: str) -> None:
        if loop := self._loop:
            loop.call_soon_threadsafe(self._deliver, *channels)

    def close_streams(self) -> None:
        """uvicorn waits for open responses before it stops, and a stream never ends by itself."""
        for listeners in self._listeners.values():
            for listener in listeners:
                listener.close()

    def _deliver(self, *channels: str) -> None:
        for channel in channels:
            for listener in self._listeners.get(channel, ()):
                self._wake(listener)

    def _wake(self, listener: Listener) -> None:
        if fragment := listener.subscription.fragment:
            self._render_queue.ask(listener, fragment)
        else:
            listener.tell(CHANGED)

    def _wake_everyone(self) -> None:
        self._deliver(*self._listeners)

    def _close_streams_on(self, number: int, loop: asyncio.AbstractEventLoop) -> None:
        servers_handler = signal.getsignal(number)

        def handler(number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self.close_streams)
            if callable(servers_handler):
                servers_handler(number, frame)

        signal.signal(number, handler)


hub = Hub()
