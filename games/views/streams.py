"""A table's stream, which brings each viewer their own picture of it."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.http import require_safe

from canonniers_site.accounts.sessions import SignIn, still_good
from canonniers_site.live import channels
from canonniers_site.live.listeners import Fragment
from games.models import Game, quick_reads
from games.presentation.drawing import draw
from games.presentation.table import GameSnapshot
from games.services.visitors import Visitor
from games.views.lookups import game_at
from games.views.visitors import visitor_of


class Viewer(NamedTuple):
    visitor: Visitor
    """A person, not a seat: a seat can change hands while the stream stays open."""
    language: str
    sign_in: SignIn | None = None
    """Checked before each drawing of a hand. A spectator needs none."""


@require_safe
def stream(request: HttpRequest, key: str) -> HttpResponse:
    game, visitor = game_at(key), visitor_of(request)
    seated = visitor.seat_among(quick_reads.seats_of(game))
    language = request.LANGUAGE_CODE
    viewer = (
        Viewer(visitor, language, SignIn.of(request)) if seated else Viewer(Visitor(), language)
    )
    fragment = Fragment(render, key, viewer, is_urgent=seated is not None)
    return channels.stream(request, game.channel, fragment=fragment)


def render(key: str, viewers: set[Viewer]) -> dict[Viewer, str]:
    """Before and after the match the page holds forms, so it must come from a request."""
    game = quick_reads.find_game(key)
    if game is None or game.status == Game.Status.WAITING or game.has_ended:
        return {}
    snapshot = GameSnapshot(game)
    fragments: dict[Viewer, str] = {}
    allowed = {None, *still_good({each.sign_in for each in viewers if each.sign_in})}
    for viewer in viewers:
        if viewer.sign_in in allowed:
            with translation.override(viewer.language):
                fragments[viewer] = draw("table", snapshot.context_for(viewer.visitor))
    return fragments
