from random import Random

from canonniers_site.accounts.models import User
from games.bots import next_action
from games.models import Game, Seat
from games.services import moves, tables
from games.services.visitors import Visitor


def table_of(*players, **fields):
    """A game that seat 0 has dealt. A player is a user, or a bot's level."""
    seats = [
        Seat(user=each, name=each.username) if isinstance(each, User) else Seat(bot=each)
        for each in players
    ]
    game = tables.open_table(seats, **{"kind": Game.Kind.FRIENDLY, "turn_seconds": 30} | fields)
    tables.deal(game)
    return game


def play(game, user, actions):
    for action in actions.split():
        game.refresh_from_db()
        moves.play(game, Visitor(user), action, game.version)
    game.refresh_from_db()


def play_to_the_end(game, clock):
    """The people at the table play as a club bot would."""
    while True:
        clock.settle()
        game.refresh_from_db()
        if game.has_ended:
            return
        if game.status == Game.Status.TOSS:
            clock.run_until(game.due_at)
            continue
        match = game.record().replay()
        user = game.seats.get(number=match.seat).user
        play(game, user, next_action(match, "club", Random(0)))
