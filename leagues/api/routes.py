from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Field, NinjaAPI, Schema
from ninja.pagination import LimitOffsetPagination, paginate

from canonniers_site.core.long_writes import BusyError
from games.models import Game
from leagues.api import schemas
from leagues.common.locks import require_open
from leagues.common.permissions import may_find, may_see_club
from leagues.models import Club, Competition, FixtureTable, GoalPile
from leagues.publishing.services import exports
from leagues.rules.names import tidy
from leagues.stages.formats import Format


class Pages(LimitOffsetPagination):
    class Input(Schema):
        limit: int = Field(100, ge=1, le=500)
        offset: int = Field(0, ge=0, le=10**9)


def open_to_any_site(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def wrapper(*args: Any, **kwargs: Any) -> HttpResponse:
        response = view(*args, **kwargs)
        response["Access-Control-Allow-Origin"] = "*"
        return response

    return wrapper


api = NinjaAPI(title="Canonniers", version="1", urls_namespace="api", docs_url=None)
api.add_decorator(open_to_any_site, mode="view")


@api.exception_handler(BusyError)
def busy(request: HttpRequest, error: Any) -> HttpResponse:
    return api.create_response(request, {"detail": error.message}, status=503)


def _competition(slug: str) -> Competition:
    return require_open(get_object_or_404(Competition, slug=tidy(slug)))


@api.get("/clubs", response=list[schemas.Club])
@paginate(Pages)
def clubs(request: HttpRequest, q: str = "") -> Any:
    """The directory. `q` searches names and towns."""
    return Club.objects.in_directory().matching(q)


@api.get("/clubs/{slug}", response=schemas.Club)
def club(request: HttpRequest, slug: str) -> Any:
    return get_object_or_404(may_see_club.all(None), slug=tidy(slug))


@api.get("/competitions", response=list[schemas.Competition])
@paginate(Pages)
def competitions(request: HttpRequest) -> Any:
    """The listed ones. An unlisted competition is reached by its slug, as on the site."""
    return may_find.among(None, Competition.objects.without_friendlies()).prefetch_related(
        schemas.WINNERS
    )


@api.get("/competitions/{slug}", response=schemas.Competition)
def competition(request: HttpRequest, slug: str) -> Any:
    prefetch_related_objects([found := _competition(slug)], schemas.WINNERS)
    return found


@api.get("/competitions/{slug}/standings", response=list[schemas.Standing])
@paginate(Pages)
def table(request: HttpRequest, slug: str) -> Any:
    """Empty for a knock-out cup."""
    found = _competition(slug)
    return exports.standings(found) if Format(found).has_standings else []


@api.get("/competitions/{slug}/fixtures", response=list[schemas.Fixture])
@paginate(Pages)
def fixtures(request: HttpRequest, slug: str) -> Any:
    return _competition(slug).fixtures.in_force().for_display()


@api.get("/competitions/{slug}/goal-piles", response=list[schemas.GoalPile])
@paginate(Pages)
def goal_piles(request: HttpRequest, slug: str) -> Any:
    piles = GoalPile.objects.filter(result__stands_for__competition=_competition(slug))
    return piles.select_related("result", "scorer")


@api.get("/competitions/{slug}/records", response=list[schemas.Record])
@paginate(Pages)
def records(request: HttpRequest, slug: str) -> Any:
    """Only of finished matches: a record gives away every hand."""
    tables = FixtureTable.objects.filter(fixture__competition=_competition(slug))
    return tables.filter(game__status=Game.Status.OVER).in_play().order_by("pk")
