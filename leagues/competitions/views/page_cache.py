"""Serving a competition's front page without drawing it, while nothing on it has changed."""

import time
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any, NamedTuple, cast

from django.contrib.messages import get_messages
from django.core.cache import caches
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from canonniers_site.core.views import is_htmx
from canonniers_site.live.hub import hub
from leagues.models import Competition
from leagues.standings.overview import VIEWS

View = Callable[[HttpRequest, str], HttpResponse]
State = tuple[Any, ...]

KEPT_SECONDS = 600
TRUSTED_SECONDS = 1
CACHED_QUERIES = {"", *(f"view={each}" for each in VIEWS)}

# Goals and forecasts change the page but not the competition's version. It is SQL because the ORM
# would take longer to build this query than the rest of the request takes.
_STATE = """
    SELECT id, status, created_at, version,
        (SELECT basis FROM leagues_forecast WHERE competition_id = competition.id),
        (SELECT SUM(
            (SELECT blanc_goals + vert_goals FROM games_game WHERE id = game_id)
        ) FROM leagues_fixturetable WHERE fixture_id IN (
            SELECT id FROM leagues_fixture
            WHERE competition_id = competition.id AND status = 'playing'
        ))
    FROM leagues_competition competition WHERE slug = %s
"""


class Sighting(NamedTuple):
    state: State
    channel: str
    mark: int | None
    at: float


_sightings: dict[str, Sighting] = {}
# After a goal, everyone asks at once. One draws the page while the others wait for it.
_drawing = [Lock() for _ in range(64)]


def cached_for_visitors(view: View) -> View:
    """Once a competition is drawn, the live fragment is the same for those signed in too."""

    @wraps(view)
    def wrapper(request: HttpRequest, slug: str) -> HttpResponse:
        is_fragment = is_htmx(request)
        is_personal = not is_fragment and (request.user.is_authenticated or get_messages(request))
        if is_personal or request.GET.urlencode() not in CACHED_QUERIES:
            return view(request, slug)
        state = _state_of(slug) if is_fragment else _recent_state_of(slug)
        if state is None or state[1] == Competition.Status.ENTRIES:
            return view(request, slug)
        reader = translation.get_language(), timezone.get_current_timezone_name(), is_fragment
        key = hash((request.build_absolute_uri(), *reader, *state))
        with _drawing[key % len(_drawing)]:
            page = caches["pages"].get_or_set(str(key), lambda: view(request, slug), KEPT_SECONDS)
        return cast(HttpResponse, page)

    return wrapper


def _state_of(slug: str) -> State | None:
    with connection.cursor() as cursor:
        cursor.execute(_STATE, [slug])
        return cast(State | None, cursor.fetchone())


def _recent_state_of(slug: str) -> State | None:
    """Not read again for a second, unless a change is announced.

    Only for whole pages: each asks for its fragment when its stream opens, which puts it right.
    """
    last, now = _sightings.get(slug), time.monotonic()
    mark = hub.mark(last.channel) if last else None
    if last and mark is not None and mark == last.mark and now < last.at + TRUSTED_SECONDS:
        return last.state
    if state := _state_of(slug):
        _sightings[slug] = Sighting(state, Competition(pk=state[0]).channel, mark, now)
    return state
