"""Rate limits, counted in the cache."""

import time
from typing import NamedTuple

from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _


class Limit(NamedTuple):
    name: str
    times: int
    minutes: int
    by_address: bool = False
    """For what could otherwise be done again under another account."""

    def spend(self, request: HttpRequest) -> None:
        """Count one use by this user or, for a guest, this address. Refuses one too many."""
        address = request.META.get("REMOTE_ADDR", "")
        who = address if self.by_address else request.user.pk or address
        window = 60 * self.minutes
        key = f"limit:{self.name}:{who}:{int(time.time()) // window}"
        if _count(key, window + 60) > self.times:
            raise ValidationError(
                _("You can do this %(times)s times in %(minutes)s minutes. Please wait a little.")
                % {"times": self.times, "minutes": self.minutes}
            )


def _count(key: str, seconds: int) -> int:
    try:
        return 1 if cache.add(key, 1, seconds) else cache.incr(key)
    except ValueError:  # Redis came or went between the two calls
        return 1
