"""What any page says about the reader's own matches."""

from typing import Any

from django import template

from games.services import daily, guests, over_days
from games.views.open_tables import list_for
from games.views.visitors import ASKED_TO_KEEP, WAITING_AT, visitor_of

register = template.Library()

IN_THE_HEADER = 3


@register.inclusion_tag("games/waiting.html", takes_context=True)
def matches_waiting(context: template.Context, *, in_full: bool = False) -> dict[str, Any]:
    """A guest gets only the full list, since other pages are cached for all visitors alike."""
    request = context.get("request")
    if request is None or not (in_full or request.user.is_authenticated):
        return {}
    seats = over_days.turns_of(visitor_of(request)).prefetch_related("game__seats")
    turns = [(seat.game, seat.rivals_among(list(seat.game.seats.all()))) for seat in seats]
    shown = turns if in_full else turns[:IN_THE_HEADER]
    return {"turns": shown, "more": len(turns) - len(shown), "in_full": in_full}


@register.inclusion_tag("games/keep_matches.html", takes_context=True)
def offer_to_keep_matches(context: template.Context) -> dict[str, Any]:
    request = context.get("request")
    if request is None or not request.user.is_authenticated or ASKED_TO_KEEP in request.session:
        return {}
    visitor = visitor_of(request)
    matches = 0 if request.user.code else guests.seats_to_keep(visitor).count()
    return {"matches": matches, "user": visitor.user, "csrf_token": context["csrf_token"]}


@register.inclusion_tag("games/call.html", takes_context=True)
def table_that_waits(context: template.Context) -> dict[str, Any]:
    """A guest gets it only on the pages that are not cached for all visitors alike."""
    request = context.get("request")
    if request is None or (match := request.resolver_match) is None:
        return {}
    if not (
        request.user.is_authenticated or match.namespace == "games" or match.url_name == "home"
    ):
        return {}
    key = request.session.get(WAITING_AT)
    in_lobby = match.url_name == "table" and match.kwargs["key"] == key
    return {
        "key": key,
        "in_lobby": in_lobby,
        "is_new": True,
        "csrf_token": context.get("csrf_token"),
    }


@register.inclusion_tag("games/open_tables.html", takes_context=True)
def open_tables(context: template.Context) -> dict[str, Any]:
    shared = {name: context.get(name) for name in ("user", "csrf_token")}
    return shared | list_for(context["request"])


@register.inclusion_tag("games/daily_card.html", takes_context=True)
def todays_deal(context: template.Context) -> dict[str, Any]:
    visitor = visitor_of(context["request"])
    return {"game": daily.game_of(visitor), "streak": daily.streak(visitor.user)}
