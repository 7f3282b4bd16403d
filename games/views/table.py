"""The live table, and the buttons on it."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from canonniers_site.core.views import live_page
from canonniers_site.live import channels
from games.forms import MoveForm, SidesForm
from games.models import Game
from games.presentation.table import table_for
from games.services import moves, tables
from games.services.sitting import StaleError
from games.services.visitors import Visitor
from games.views.visitors import visitor_of


@require_safe
def table(request: HttpRequest, key: str) -> HttpResponse:
    game = get_object_or_404(Game, key=key)
    visitor = visitor_of(request)
    if "HX-Request" not in request.headers and not game.has_ended:
        seat = visitor.seat_among(list(game.seats.all()))
        if seat and seat.missed_turns:
            moves.come_back(game, visitor)
            game.refresh_from_db()
    return _show(request, game)


@require_safe
def stream(request: HttpRequest, key: str) -> HttpResponse:
    return channels.stream(get_object_or_404(Game, key=key).channel)


def _show(request: HttpRequest, game: Game) -> HttpResponse:
    context = {
        "table": table_for(game, visitor_of(request)),
        "title": game.title,
        "parent_url": game.parent_url,
    }
    return live_page(request, "games/table.html", context)


def button(
    press: Callable[[HttpRequest, Game, Visitor], None],
) -> Callable[[HttpRequest, str], HttpResponse]:
    """Whatever comes of pressing a button, the answer is the table as it now stands."""

    @require_POST
    @wraps(press)
    def view(request: HttpRequest, key: str) -> HttpResponse:
        game = get_object_or_404(Game, key=key)
        refusal = ""
        try:
            with suppress(StaleError):
                press(request, game, visitor_of(request))
        except ValidationError as error:
            refusal = " ".join(error.messages)
        if "HX-Request" not in request.headers:
            messages.error(request, refusal)
            return redirect(game)
        game.refresh_from_db()
        response = _show(request, game)
        return trigger_client_event(response, "notice", {"text": refusal}) if refusal else response

    return view


@button
def move(request: HttpRequest, game: Game, visitor: Visitor) -> None:
    form = MoveForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    moves.play(game, visitor, **form.cleaned_data)


@button
def choose_sides(request: HttpRequest, game: Game, visitor: Visitor) -> None:
    form = SidesForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    tables.choose_sides(game, visitor, **form.cleaned_data)


@button
def come_back(request: HttpRequest, game: Game, visitor: Visitor) -> None:
    moves.come_back(game, visitor)


@button
def auto_discard(request: HttpRequest, game: Game, visitor: Visitor) -> None:
    moves.set_auto_discard(game, visitor, on=request.POST.get("on") == "1")
