"""The listeners of one web process, and the relay that feeds them from Redis."""

import asyncio
import logging
import signal
import threading
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from types import FrameType
from typing import Any

from django.conf import settings
from redis import RedisError
from redis.asyncio import Redis

logger = logging.getLogger(__name__)

REDIS_PREFIX = "live:"
REDIS_PATIENCE_SECONDS = 2


class Listener:
    """Keeps only the latest message, so a slow client takes no more memory than a quick one."""

    __slots__ = ("closed", "message", "wakeup")

    def __init__(self) -> None:
        self.message = ""
        self.closed = False
        self.wakeup = asyncio.Event()

    def tell(self, message: str) -> None:
        # Two messages in one can no longer promise that a single version covers both.
        self.message = "" if self.wakeup.is_set() else message
        self.wakeup.set()

    def close(self) -> None:
        self.closed = True
        self.wakeup.set()


class Hub:
    def __init__(self) -> None:
        self._listeners: defaultdict[str, set[Listener]] = defaultdict(set)
        self._loop: asyncio.AbstractEventLoop | None = None

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                self._close_streams_on(number, self._loop)
        relay = asyncio.create_task(self._relay()) if settings.REDIS_URL else None
        try:
            yield
        finally:
            self._loop = None
            if relay:
                relay.cancel()

    @contextmanager
    def listening(self, channels: list[str]) -> Iterator[Listener]:
        listener = Listener()
        for channel in channels:
            self._listeners[channel].add(listener)
        try:
            yield listener
        finally:
            for channel in channels:
                self._listeners[channel].discard(listener)
                if not self._listeners[channel]:
                    del self._listeners[channel]

    def deliver_from_any_thread(self, channel: str, message: str) -> None:
        if loop := self._loop:
            loop.call_soon_threadsafe(self._deliver, channel, message)

    def _deliver(self, channel: str, message: str) -> None:
        for listener in self._listeners.get(channel, ()):
            listener.tell(message)

    def _wake_everyone(self) -> None:
        for channel in self._listeners:
            self._deliver(channel, "")

    def _close_streams(self) -> None:
        for listeners in self._listeners.values():
            for listener in listeners:
                listener.close()

    def _close_streams_on(self, number: int, loop: asyncio.AbstractEventLoop) -> None:
        """uvicorn waits for open responses before it stops, and a stream never ends by itself."""
        servers_handler = signal.getsignal(number)

        def handler(number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self._close_streams)
            if callable(servers_handler):
                servers_handler(number, frame)

        signal.signal(number, handler)

    async def _relay(self) -> None:
        """While Redis is away, waking every listener now and then makes their pages poll."""
        while True:
            try:
                await self._follow_redis()
            except (RedisError, OSError) as error:
                logger.warning("Live updates are polled until Redis is back: %r", error)
            self._wake_everyone()
            await asyncio.sleep(1)

    async def _follow_redis(self) -> None:
        options: dict[str, Any] = {"decode_responses": True, **settings.REDIS_TIMEOUTS}
        redis = Redis.from_url(settings.REDIS_URL, **options)
        async with redis, redis.pubsub() as subscription:
            await subscription.psubscribe(f"{REDIS_PREFIX}*")
            pinged = False
            while True:
                message = await subscription.get_message(timeout=REDIS_PATIENCE_SECONDS)
                if message is None and pinged:
                    raise TimeoutError("Redis does not answer")
                if pinged := message is None:
                    await subscription.ping()
                elif message["type"] == "pmessage":
                    self._deliver(message["channel"].removeprefix(REDIS_PREFIX), message["data"])
                elif message["type"] == "psubscribe":
                    self._wake_everyone()


hub = Hub()
