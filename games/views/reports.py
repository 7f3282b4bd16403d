"""After the final whistle, when nothing is secret any more."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from canonniers_site.core.views import action, is_htmx, live_page, number_in
from games.models import Game
from games.presentation import link_picture
from games.presentation.report import replay_at, report_of
from games.services import expert
from games.views.limits import ADVICE
from games.views.lookups import explains_a_closed_deal, finished_table_at, game_at
from games.views.visitors import visitor_of
from games.wording.commentary import advice_in_words


@require_safe
@explains_a_closed_deal
def report(request: HttpRequest, key: str) -> HttpResponse:
    game, seats = finished_table_at(request, key)
    played = visitor_of(request).seat_among(seats)
    context = {
        "game": game,
        "may_ask_for_a_rematch": played and game.kind != Game.Kind.FIXTURE,
    }
    return live_page(
        request,
        "games/report.html",
        context if is_htmx(request) else context | {"report": report_of(game)},
    )


@require_safe
@explains_a_closed_deal
def replay(request: HttpRequest, key: str) -> HttpResponse:
    game, _seats = finished_table_at(request, key)
    table = replay_at(game, number_in(request, "move") or 0)
    link = request.build_absolute_uri(f"{request.path}?move={table.move}")
    asked = game.advice.filter(move=table.move).exists() and table.to_move is not None
    advice = expert.consult(game, table.move) if asked else None
    context = {
        "game": game,
        "table": table,
        "link": link,
        "advice": advice,
        "opinion": advice_in_words(advice),
    }
    return live_page(request, "games/replay.html", context)


@require_safe
def record(request: HttpRequest, key: str) -> HttpResponse:
    game, _seats = finished_table_at(request, key)
    data = game.record().to_json() | {"players": [str(seat) for seat in game.seats.all()]}
    attachment = {"Content-Disposition": f'attachment; filename="canonniers-{key}.json"'}
    return JsonResponse(data, headers=attachment)


@action
def ask_the_expert(request: HttpRequest, key: str) -> HttpResponse:
    game, _seats = finished_table_at(request, key)
    table = replay_at(game, number_in(request, "move") or 0)
    if table.to_move:
        ADVICE.spend(request)
        expert.consult(game, table.move)
    return redirect(reverse("games:replay", args=[key], query={"move": table.move}))


@require_safe
def preview(request: HttpRequest, key: str) -> HttpResponse:
    game = game_at(key)
    score = (game.blanc_goals, game.vert_goals) if game.is_dealt else None
    return link_picture.response(link_picture.WHITES_AND_GREENS, score)
