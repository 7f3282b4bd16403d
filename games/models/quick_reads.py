"""The reads behind every move, in SQL: the ORM takes longer to build them than they take to run."""

from games.models.game import Game
from games.models.seat import Seat


def find_game(key: str) -> Game | None:
    return next(iter(Game.objects.raw('SELECT * FROM games_game WHERE "key" = %s', [key])), None)


def seats_of(game: Game) -> list[Seat]:
    query = "SELECT * FROM games_seat WHERE game_id = %s ORDER BY number"
    return list(Seat.objects.raw(query, [game.pk]))
