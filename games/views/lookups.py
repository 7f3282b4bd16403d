from django.http import Http404

from games.models import Game, quick_reads


def game_at(key: str) -> Game:
    if game := quick_reads.find_game(key):
        return game
    raise Http404
