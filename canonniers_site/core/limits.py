"""Rate limits, counted in the cache. While Redis is down they do not apply."""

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

    def spend(self, request: HttpRequest) -> None:
        """Count one use by this user or, for a guest, this address. Refuses one too many."""
        who = request.user.pk or request.META.get("REMOTE_ADDR", "")
        window = 60 * self.minutes
        key = f"limit:{self.name}:{who}:{int(time.time()) // window}"
        if not cache.add(key, 1, window + 60) and cache.incr(key) > self.times:
            raise ValidationError(
                _("You can do this %(times)s times in %(minutes)s minutes. Please wait a little.")
                % {"times": self.times, "minutes": self.minutes}
            )
