from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from canonniers_site.core.views import View
from games.models import Game, Seat
from games.models.quick_queries import find_table
from games.services import daily
from games.views.visitors import visitor_of


def table_at(key: str) -> tuple[Game, list[Seat]]:
    if table := find_table(key):
        return table
    raise Http404


def shown_table_at(request: HttpRequest, key: str) -> tuple[Game, list[Seat]]:
    """For a page or a stream that shows its cards."""
    game, seats = table_at(key)
    if game.daily_deal_id and not (visitor := visitor_of(request)).seat_among(seats):
        daily.require_open(game, visitor)
    return game, seats


def finished_table_at(request: HttpRequest, key: str) -> tuple[Game, list[Seat]]:
    game, seats = table_at(key)
    daily.require_open(game, visitor_of(request))
    if game.status != Game.Status.OVER:
        raise Http404
    return game, seats


def explains_a_closed_deal(view: View) -> View:
    """For a page whose link may be shared."""

    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except daily.DealClosedError:
            messages.info(
                request,
                _("Today's matches open once you have played yours to the end, or tomorrow."),
            )
            return redirect("games:daily")

    return wrapper  # type: ignore[return-value]


def game_at(key: str) -> Game:
    return table_at(key)[0]
