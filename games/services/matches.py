"""A game's match. Each process keeps the last that it saw, and reads only the moves made since."""

from functools import lru_cache

from django.db import connection

from games.engine.match import Match
from games.models import Game

MOST_KEPT = 2048


@lru_cache(MOST_KEPT)
def _shelf(key: str, dealer: int) -> list[Match]:
    return []


def match_of(game: Game) -> Match:
    """The caller's own copy, as of `game.version`."""
    kept = _shelf(game.key, game.dealer)[:]
    if game.stoppage or not kept or len(kept[0].actions) > game.version:
        match = game.record().replay()
    else:
        match = kept[0].copy()
        if len(match.actions) == game.version:
            return match
        for action in game.actions(after=len(match.actions)):
            match.play(action)
    keep(game, match)
    return match


def keep(game: Game, match: Match) -> None:
    """Only what is committed: a move is never changed after that."""
    if not (connection.in_atomic_block or match.over):
        _shelf(game.key, game.dealer)[:] = [match.copy()]
