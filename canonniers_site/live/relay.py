"""Carrying announcements between processes, through Redis."""

import asyncio
import logging
import os
import secrets
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NoReturn

import redis.asyncio
from django.conf import settings

from canonniers_site.core.redis_outage import REST_SECONDS, unless_down

logger = logging.getLogger(__name__)

TOPIC = "live"
PATIENCE_SECONDS = 2
_STARTED_AS = secrets.token_hex(4)


@cache
def client() -> redis.Redis:
    return redis.Redis.from_url(settings.REDIS_URL, **settings.REDIS_TIMEOUTS)


def _this_process() -> str:
    return f"{_STARTED_AS}-{os.getpid()}"


def publish(channels: Sequence[str]) -> None:
    """To the others. This process has told its own listeners."""
    unless_down(lambda: client().publish(TOPIC, " ".join([_this_process(), *channels])), None)


async def follow(deliver: Callable[..., None], wake_everyone: Callable[[], None]) -> NoReturn:
    """While Redis is away, waking every listener now and then makes their pages poll."""
    while True:
        try:
            await _listen(deliver, wake_everyone)
        except (redis.RedisError, OSError) as error:
            logger.warning("Live updates are polled until Redis is back: %r", error)
        wake_everyone()
        await asyncio.sleep(1)


async def _listen(deliver: Callable[..., None], on_subscribing: Callable[[], None]) -> None:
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
                sender, *channels = message["data"].split()
                if sender != _this_process():
                    deliver(*channels)
            elif message["type"] == "subscribe":
                on_subscribing()
                # Other processes may leave Redis alone for that long, and announce nothing.
                asyncio.get_running_loop().call_later(REST_SECONDS, on_subscribing)
