from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from canonniers_site.core.views import action, is_htmx
from games.services import daily
from games.views.limits import NEW_TABLES
from games.views.visitors import seat_for, visitor_of

PLACES_SHOWN = 30


@require_safe
def deal_of_the_day(request: HttpRequest) -> HttpResponse:
    deal = daily.todays_deal()
    context: dict[str, object] = {"day": deal.day, "expert_score": deal.expert_score}
    if is_htmx(request):
        return render(request, "games/daily.html#expert", context)
    visitor, board = visitor_of(request), daily.board(deal.day)
    own = next((each for each in board if each.user == visitor.user), None)
    context |= {
        "game": (game := daily.game_of(visitor)),
        "sees_the_cards": daily.has_earned_the_deck(game),
        "streak": daily.streak(visitor.user),
        "board": board[:PLACES_SHOWN] + [each for each in board[PLACES_SHOWN:] if each == own],
        "own": own,
        "players": len(board),
        "yesterday": daily.board(deal.day - timedelta(days=1))[:3],
    }
    return render(request, "games/daily.html", context)


@action
def start(request: HttpRequest) -> HttpResponse:
    NEW_TABLES.spend(request)
    me = seat_for(request)
    return redirect(daily.start(visitor_of(request), me))
