"""The live table, and the buttons on it."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from canonniers_site.accounts.http import user_of
from canonniers_site.core.compression import compressed
from canonniers_site.core.views import is_htmx, live_page, valid
from games.forms import KeepForm, MoveForm, SidesForm
from games.models import Game, Level, Phrase, Seat
from games.presentation.table import GameSnapshot
from games.services import breaks, expert, friendlies, moves, one_device, tables
from games.services.game_in_play import StaleError
from games.services.visitors import Visitor
from games.views.limits import ADVICE
from games.views.lookups import explains_a_closed_deal, game_at, shown_table_at, table_at
from games.views.seat_tokens import token_for
from games.views.visitors import AUTO_DISCARD, GUEST_NAME, WAITING_AT, note_the_wait, visitor_of
from games.wording.names import house_rules_in


@require_safe
@explains_a_closed_deal
def table(request: HttpRequest, key: str) -> HttpResponse:
    (game, seats), visitor = shown_table_at(request, key), visitor_of(request)
    if not is_htmx(request) and visitor.seat_among(seats):
        note_the_wait(request, game)
    if game.status == Game.Status.WAITING:
        return _show_lobby(request, game, seats)
    if "X-Waiting" in request.headers:
        return HttpResponseClientRedirect(game.get_absolute_url())
    if game.status == Game.Status.CLOSED and not game.version:
        if is_htmx(request):
            return HttpResponseClientRedirect(game.get_absolute_url())
        moved_to = request.session.get(WAITING_AT, key)
        if moved_to != key and visitor.seat_among(seats):  # to another who was waiting
            return redirect("games:table", moved_to)
        messages.info(request, _("This table was closed without a result."))
        return redirect(game.parent_url or "games:play")
    if not is_htmx(request) and not game.has_ended:
        seat = visitor.seat_among(seats)
        if seat and seat.missed_turns and not game.is_over_days:
            moves.come_back(game, visitor)
            game, seats = table_at(key)
    return _show(request, game, seats)


def _show_lobby(request: HttpRequest, game: Game, seats: list[Seat]) -> HttpResponse:
    me = visitor_of(request).seat_among(seats)
    context = {
        "key": game.key,
        "game": game,
        "seats": seats,
        "me": me,
        "refusal": not me and friendlies.why_not_for(game, seats, user_of(request)),
        "link": request.build_absolute_uri(game.get_absolute_url()),
        "turn_seconds": game.turn_seconds,
        "days": game.length and game.length.days,
        "house_rules": house_rules_in(game.options),
        "lost_a_seat": "X-Seated" in request.headers,
        "is_rematch": hasattr(game, "rematch_of"),
        "levels": Level.choices,
        "guest_name": request.session.get(GUEST_NAME, ""),
    }
    return live_page(request, "games/lobby.html", context)


def _show(request: HttpRequest, game: Game, seats: list[Seat]) -> HttpResponse:
    visitor = visitor_of(request)
    table = GameSnapshot(game, seats).page_for(visitor, request.LANGUAGE_CODE)
    context: dict[str, object] = {
        "table": table,
        "title": game.title,
        "parent_url": game.parent_url,
        "game": game,
    }
    if visitor.seat_among(seats) and not is_htmx(request):
        context["seat_token"] = token_for(request, game.key, visitor)
    return compressed(request, live_page(request, "games/table.html", context))


def button(
    press: Callable[[HttpRequest, Game, Visitor], str | None],
) -> Callable[[HttpRequest, str], HttpResponse]:
    """The answer is the table as it now stands, unless the page's stream is bringing it.

    What `press` returns, or why it refuses, is shown as a notice.
    """

    @require_POST
    @wraps(press)
    def view(request: HttpRequest, key: str) -> HttpResponse:
        game = game_at(key)
        notice, level, version = "", messages.INFO, game.version
        try:
            with suppress(StaleError):
                notice = press(request, game, visitor_of(request)) or ""
        except ValidationError as error:
            notice, level = " ".join(error.messages), messages.ERROR
        if not is_htmx(request):
            messages.add_message(request, level, notice)
            return redirect(game)
        if game.version > version and "X-Listening" in request.headers:
            return HttpResponse(status=204)
        response = _show(request, *shown_table_at(request, key))
        return trigger_client_event(response, "notice", {"text": notice}) if notice else response

    return view


@button
def move(request: HttpRequest, game: Game, visitor: Visitor) -> None:
    moves.play(game, visitor, **valid(MoveForm(request.POST)))


@button
def choose_sides(request: HttpRequest, game: Game, visitor: Visitor) -> None:
    tables.choose_sides(game, visitor, **valid(SidesForm(request.POST)))


@button
def take_device(request: HttpRequest, game: Game, visitor: Visitor) -> None:
    one_device.take(game, visitor)


@button
def come_back(request: HttpRequest, game: Game, visitor: Visitor) -> None:
    moves.come_back(game, visitor)


@button
def auto_discard(request: HttpRequest, game: Game, visitor: Visitor) -> None:
    on = request.POST.get("on") == "1"
    moves.set_auto_discard(game, visitor, on=on)
    if not game.is_over_days:
        request.session[AUTO_DISCARD] = on


@button
def keep_card(request: HttpRequest, game: Game, visitor: Visitor) -> None:
    moves.keep_card(game, visitor, **valid(KeepForm(request.POST)))


@button
def pace(request: HttpRequest, game: Game, visitor: Visitor) -> None:
    moves.set_pace(game, visitor, fast=request.POST.get("on") == "1")


@button
def say(request: HttpRequest, game: Game, visitor: Visitor) -> str:
    if request.POST.get("phrase") not in Phrase.values:
        raise BadRequest
    phrase = Phrase(request.POST["phrase"])
    if not moves.say(game, visitor, phrase):
        return _("Wait a moment before you speak again.")
    return _("You said: %(phrase)s") % {"phrase": phrase.label}


@button
def pause(request: HttpRequest, game: Game, visitor: Visitor) -> None:
    breaks.ask_for_pause(game, visitor)


@button
def resume(request: HttpRequest, game: Game, visitor: Visitor) -> None:
    breaks.end_pause(game, visitor)


@button
def resign(request: HttpRequest, game: Game, visitor: Visitor) -> None:
    breaks.resign(game, visitor)


@button
def play_on(request: HttpRequest, game: Game, visitor: Visitor) -> None:
    breaks.play_on(game, visitor)


@button
def hint(request: HttpRequest, game: Game, visitor: Visitor) -> None:
    ADVICE.spend(request)
    expert.ask_for_hint(game, visitor)
