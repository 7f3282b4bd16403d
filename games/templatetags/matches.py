"""What any page says about the reader's own matches."""

from typing import Any

from django import template

from games.services import guests, over_days
from games.views.visitors import ASKED_TO_KEEP, visitor_of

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
