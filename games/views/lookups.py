from django.http import Http404

from games.models import Game, Seat
from games.models.quick_queries import find_table


def table_at(key: str) -> tuple[Game, list[Seat]]:
    if table := find_table(key):
        return table
    raise Http404


def game_at(key: str) -> Game:
    return table_at(key)[0]
