"""A table's stream, which brings each viewer their own picture of it."""

from collections import defaultdict
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.http import require_safe

from canonniers_site.accounts.sessions import SignIn, still_good
from canonniers_site.live import channels
from canonniers_site.live.listeners import Fragment
from games.models import Game
from games.models.quick_queries import find_table
from games.presentation.drawing import TableDrawing
from games.presentation.table import GameSnapshot
from games.services.visitors import Visitor
from games.views.lookups import shown_table_at
from games.views.visitors import visitor_of


class Viewer(NamedTuple):
    visitor: Visitor
    """A person, not a seat: a seat can change hands while the stream stays open."""
    language: str
    sign_in: SignIn | None = None
    """Checked before each drawing of a hand. A spectator needs none."""


@require_safe
def stream(request: HttpRequest, key: str) -> HttpResponse:
    (game, seats), visitor = shown_table_at(request, key), visitor_of(request)
    seated = visitor.seat_among(seats)
    language = request.LANGUAGE_CODE
    viewer = (
        Viewer(visitor, language, SignIn.of(request)) if seated else Viewer(Visitor(), language)
    )
    fragment = Fragment(render, key, viewer, is_urgent=seated is not None)
    return channels.stream(request, game.channel, fragment=fragment)


def render(key: str, viewers: set[Viewer]) -> dict[Viewer, str]:
    """Before and after the match the page holds forms, so it must come from a request."""
    table = find_table(key)
    if table is None or table[0].status == Game.Status.WAITING or table[0].has_ended:
        return {}
    game, snapshot = table[0], GameSnapshot(*table)
    fragments: dict[Viewer, str] = {}
    allowed = {None, *still_good({each.sign_in for each in viewers if each.sign_in})}
    by_language = defaultdict[str, list[Viewer]](list)
    for viewer in viewers:
        if viewer.sign_in in allowed:
            by_language[viewer.language].append(viewer)
    for language, readers in by_language.items():
        with translation.override(language):
            pages = [snapshot.page_for(each.visitor, language) for each in readers]
            drawing = TableDrawing(pages[0], language, game.parent_url, game.title)
            fragments.update(zip(readers, map(drawing.table, pages), strict=True))
    return fragments
