import secrets

from django.http import HttpRequest

from canonniers_site.accounts.http import user_of
from games.models import Game, Seat
from games.services.visitors import Visitor

GUEST_KEY = "guest"
GUEST_NAME = "guest_name"
ASKED_TO_KEEP = "asked_to_keep"
AUTO_DISCARD = "auto_discard"
WAITING_AT = "waiting_at"


def visitor_of(request: HttpRequest) -> Visitor:
    return Visitor(user_of(request), request.session.get(GUEST_KEY, ""))


def device_of(request: HttpRequest) -> str:
    return str(request.session.setdefault(GUEST_KEY, secrets.token_hex(16)))


def seat_for(request: HttpRequest, name: str = "") -> Seat:
    """An unsaved seat for whoever is asking. A guest gets a key now, and keeps their name."""
    if not request.user.is_authenticated:
        device_of(request)
        name = request.session[GUEST_NAME] = name or request.session.get(GUEST_NAME, "")
    return visitor_of(request).new_seat(name, auto_discard=request.session.get(AUTO_DISCARD, False))


def note_the_wait(request: HttpRequest, game: Game) -> None:
    """For someone who is seated. While a live table waits for a stranger, any page calls them."""
    if game.status == Game.Status.WAITING and game.host_seen_at and not game.is_over_days:
        request.session[WAITING_AT] = game.key
    elif game.host_seen_at and request.session.get(WAITING_AT) == game.key:
        del request.session[WAITING_AT]
