from functools import partial
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

from canonniers_site.core.redis_outage import unless_down

_DOWN = object()


class ForgivingRedisCache(RedisCache):
    """While Redis is down each process uses its own memory, so rate limits still apply."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._spare = LocMemCache("spare", params | {"OPTIONS": {"MAX_ENTRIES": 10_000}})

    def get(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("get", *args, **kwargs)

    def set(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("set", *args, **kwargs)

    def add(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("add", *args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("delete", *args, **kwargs)

    def incr(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("incr", *args, **kwargs)

    def clear(self) -> None:
        """Our own keys only. Django would empty a database that other programs may share."""
        client = self._cache.get_client(write=True)
        for key in client.scan_iter(f"{self.key_prefix}:*", count=1000):
            client.delete(key)

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        answer = unless_down(partial(getattr(super(), method), *args, **kwargs), _DOWN)
        return getattr(self._spare, method)(*args, **kwargs) if answer is _DOWN else answer
