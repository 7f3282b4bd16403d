"""Serving a competition's front page without drawing it, while nothing on it has changed."""

from collections.abc import Callable
from threading import RLock
from typing import TypeVar, cast

from django.core.cache import caches
from django.db import connection
from django.http import HttpRequest
from django.utils import timezone, translation

from leagues.models import Competition
from leagues.standings.overview import VIEWS

T = TypeVar("T")

KEPT_SECONDS = 600
CACHED_QUERIES = {"", *(f"view={each}" for each in VIEWS)}

# Goals and forecasts change the page but not the competition's version. It is SQL because the ORM
# would take longer to build this query than the rest of the request takes.
_VERSION = """
    SELECT status, id, created_at, version,
        (SELECT basis FROM leagues_forecast WHERE competition_id = competition.id),
        (SELECT SUM(
            (SELECT blanc_goals + vert_goals FROM games_game WHERE id = game_id)
        ) FROM leagues_fixturetable WHERE fixture_id IN (
            SELECT id FROM leagues_fixture
            WHERE competition_id = competition.id AND status = 'playing'
        ))
    FROM leagues_competition competition WHERE slug = %s
"""

# After a goal, everyone asks at once. One draws the page while the others wait for it.
_drawing = [RLock() for _ in range(64)]


class PageCache:
    """To be made before anything is read, so that no part is older than its key."""

    def __init__(self, request: HttpRequest, slug: str) -> None:
        self._lock, self._key = _drawing[hash(slug) % len(_drawing)], None
        if request.GET.urlencode() in CACHED_QUERIES:
            with connection.cursor() as cursor:
                cursor.execute(_VERSION, [slug])
                version = cursor.fetchone()
            if version and version[0] != Competition.Status.ENTRIES:
                reader = translation.get_language(), timezone.get_current_timezone_name()
                self._key = hash((request.build_absolute_uri(), *reader, *version[:-1]))
                self._goals = version[-1]

    def get(self, part: str, draw: Callable[[], T], *, shows_goals: bool = True) -> T:
        """The part must hold nothing personal."""
        if self._key is None:
            return draw()
        key = f"{part}:{self._key}:{self._goals if shows_goals else None}"
        with self._lock:
            return cast(T, caches["pages"].get_or_set(key, draw, KEPT_SECONDS))
