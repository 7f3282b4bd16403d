"""Serving a competition's front page without drawing it, while nothing on it has changed."""

from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import cast

from django.contrib.messages import get_messages
from django.core.cache import caches
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from canonniers_site.core.views import is_htmx
from leagues.models import Competition
from leagues.presentation.overview import VIEWS

View = Callable[[HttpRequest, str], HttpResponse]

KEPT_SECONDS = 600
CACHED_QUERIES = {"", *(f"view={each}" for each in VIEWS)}
# After a goal, everyone asks at once. One draws the page while the others wait for it.
_drawing = [Lock() for _ in range(64)]

# Goals and forecasts change the page but not the competition's version. It is SQL because the ORM
# would take longer to build this query than the rest of the request takes.
_STATE = """
    SELECT status, created_at, version,
        (SELECT basis FROM leagues_forecast WHERE competition_id = competition.id),
        (SELECT SUM(
            (SELECT blanc_goals + vert_goals FROM games_game WHERE id = game_id)
        ) FROM leagues_table WHERE fixture_id IN (
            SELECT id FROM leagues_fixture
            WHERE competition_id = competition.id AND status = 'playing'
        ))
    FROM leagues_competition competition WHERE slug = %s
"""


def cached_for_visitors(view: View) -> View:
    """Once a competition is drawn, the live fragment is the same for those signed in too."""

    @wraps(view)
    def wrapper(request: HttpRequest, slug: str) -> HttpResponse:
        is_fragment = is_htmx(request)
        if request.GET.urlencode() not in CACHED_QUERIES:
            return view(request, slug)
        if not is_fragment and (request.user.is_authenticated or get_messages(request)):
            return view(request, slug)
        with connection.cursor() as cursor:
            cursor.execute(_STATE, [slug])
            state = cursor.fetchone()
        if state is None or state[0] == Competition.Status.ENTRIES:
            return view(request, slug)
        reader = translation.get_language(), timezone.get_current_timezone_name(), is_fragment
        key = hash((request.build_absolute_uri(), *reader, *state))
        with _drawing[key % len(_drawing)]:
            page = caches["pages"].get_or_set(str(key), lambda: view(request, slug), KEPT_SECONDS)
        return cast(HttpResponse, page)

    return wrapper
