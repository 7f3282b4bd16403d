"""A table's stream, which brings each viewer their own picture of it."""

from random import uniform
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.http import require_safe

from canonniers_site.live import channels
from canonniers_site.live.listeners import Portrait
from games.models import Game, quick_reads
from games.presentation.drawing import draw
from games.presentation.table import Scene
from games.services.visitors import Visitor
from games.views.lookups import game_at
from games.views.visitors import visitor_of

# A stream that shows a hand must not long outlive a sign-out. The spread keeps renewals apart.
SECONDS_WITH_A_HAND = (60, 300)


class Viewer(NamedTuple):
    visitor: Visitor
    """A person, not a seat: a seat can change hands while the stream stays open."""
    language: str


@require_safe
def stream(request: HttpRequest, key: str) -> HttpResponse:
    game, visitor = game_at(key), visitor_of(request)
    seated = visitor.seat_among(quick_reads.seats_of(game))
    viewer = Viewer(visitor if seated else Visitor(), request.LANGUAGE_CODE)
    return channels.stream(
        request,
        game.channel,
        portrait=Portrait(paint, key, viewer, is_urgent=seated is not None),
        seconds=uniform(*SECONDS_WITH_A_HAND) if seated else None,
    )


def paint(key: str, viewers: set[Viewer]) -> dict[Viewer, str]:
    """Before and after the match the page holds forms, so it must come from a request."""
    game = quick_reads.find_game(key)
    if game is None or game.status == Game.Status.WAITING or game.has_ended:
        return {}
    scene = Scene(game)
    fragments: dict[Viewer, str] = {}
    for viewer in viewers:
        with translation.override(viewer.language):
            fragments[viewer] = draw("table", scene.context_for(viewer.visitor))
    return fragments
