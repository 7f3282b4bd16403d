"""Living without Redis. Nothing in it is the truth, so a call that fails is simply skipped."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from kombu.exceptions import OperationalError
from redis import RedisError

logger = logging.getLogger(__name__)

T = TypeVar("T")

REST_SECONDS = 5
_resting_until = 0.0


def unless_down(call: Callable[[], T], otherwise: T) -> T:
    """After a failure, leave Redis alone for a while rather than wait for every time-out."""
    global _resting_until
    if time.monotonic() < _resting_until:
        return otherwise
    try:
        return call()
    except (RedisError, OperationalError, OSError) as error:
        logger.warning("Redis is out of reach: %s", error)
        _resting_until = time.monotonic() + REST_SECONDS
        return otherwise
