from functools import partial
from typing import Any

from django.core.cache.backends.redis import RedisCache

from canonniers_site.core.redis_outage import unless_down


class ForgivingRedisCache(RedisCache):
    """Behaves as an empty cache while Redis is down, so that pages and sign-in still work."""

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        return unless_down(partial(super().get, key, default, version), default)

    def set(self, *args: Any, **kwargs: Any) -> None:
        unless_down(partial(super().set, *args, **kwargs), None)

    def add(self, *args: Any, **kwargs: Any) -> bool:
        return unless_down(partial(super().add, *args, **kwargs), True)

    def delete(self, *args: Any, **kwargs: Any) -> bool:
        return unless_down(partial(super().delete, *args, **kwargs), False)

    def incr(self, *args: Any, **kwargs: Any) -> int:
        return unless_down(partial(super().incr, *args, **kwargs), 1)
