"""Carrying announcements between processes, through Redis."""

import asyncio
import logging
from collections.abc import Callable
from functools import cache
from typing import Any, NoReturn

import redis.asyncio
from django.conf import settings

from canonniers_site.core.redis_outage import REST_SECONDS, unless_down

logger = logging.getLogger(__name__)

TOPIC = "live"
PATIENCE_SECONDS = 2


@cache
def client() -> redis.Redis:
    return redis.Redis.from_url(settings.REDIS_URL, **settings.REDIS_TIMEOUTS)


def publish(channel: str) -> bool:
    """Says whether Redis took it."""
    return unless_down(lambda: client().publish(TOPIC, channel), None) is not None


async def follow(deliver: Callable[[str], None], wake_everyone: Callable[[], None]) -> NoReturn:
    """While Redis is away, waking every listener now and then makes their pages poll."""
    while True:
        try:
            await _listen(deliver, wake_everyone)
        except (redis.RedisError, OSError) as error:
            logger.warning("Live updates are polled until Redis is back: %r", error)
        wake_everyone()
        await asyncio.sleep(1)


async def _listen(deliver: Callable[[str], None], on_subscribing: Callable[[], None]) -> None:
    options: dict[str, Any] = {"decode_responses": True, **settings.REDIS_TIMEOUTS}
    server = redis.asyncio.Redis.from_url(settings.REDIS_URL, **options)
    async with server, server.pubsub() as subscription:
        await subscription.subscribe(TOPIC)
        pinged = False
        while True:
            message = await subscription.get_message(timeout=PATIENCE_SECONDS)
            if message is None and pinged:
                raise TimeoutError("Redis does not answer")
            if pinged := message is None:
                await subscription.ping()
            elif message["type"] == "message":
                deliver(message["data"])
            elif message["type"] == "subscribe":
                on_subscribing()
                # Other processes may leave Redis alone for that long, and announce nothing.
                asyncio.get_running_loop().call_later(REST_SECONDS, on_subscribing)
