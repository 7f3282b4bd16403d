from datetime import timedelta
from random import Random

from django.utils import timezone

from canonniers_site.accounts.models import User
from games.bots import next_action
from games.models import Seat
from games.services import tables
from games.services.time_controls import Banks
from tests.support.tables import play


def match_over_days(clock, *players, days=7):
    """A friendly that is waiting for someone. A player is a user, or a bot's level."""
    seats = [
        Seat(user=each, name=each.username) if isinstance(each, User) else Seat(bot=each)
        for each in players
    ]
    game = tables.open_table(seats, kind="friendly", turn_seconds=0, length=timedelta(days=days))
    tables.throw_dice(game)
    clock.settle()
    game.refresh_from_db()
    return game


def awaited(game):
    game.refresh_from_db()
    return game.seats.get(number=game.awaited_seat) if game.on_clock else None


def banks(game):
    game.refresh_from_db()
    return Banks(game, list(game.seats.all())).left(timezone.now())


def play_a_move(clock, game):
    play(game, awaited(game).user, next_action(game.record().replay(), "club", Random(0)))
    clock.settle()
    game.refresh_from_db()


def play_a_turn(clock, game):
    play_a_move(clock, game)
    while not game.has_ended and game.record().replay().turn.laid:
        play_a_move(clock, game)


def play_until_it_waits_for(clock, game, user):
    while awaited(game).user != user:
        play_a_turn(clock, game)


def look_at(browser, path, *, is_looking=True):
    said = {"path": path, "is_looking": str(is_looking).lower()}
    assert browser.post("/presence/", said).status_code == 204
