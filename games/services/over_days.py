"""What only a match over days has: a bank that runs out, more time, and a list of turns to play."""

from datetime import datetime

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.engine.events import Stoppage
from games.models import Game, Move, Seat
from games.models.seat import MISSES_BEFORE_STAND_IN
from games.services import tables, turn_notices
from games.services.game_in_play import GameInPlay
from games.services.time_controls import Banks
from games.services.visitors import Visitor


def turns_of(visitor: Visitor) -> QuerySet[Seat]:
    """The visitor's seats that a match is waiting for, the most urgent first."""
    awaited = visitor.seats().filter(game__on_clock=True, game__awaited_seat=F("number"))
    return awaited.select_related("game").order_by("game__due_at")


@transaction.atomic
def pass_the_deadline(in_play: GameInPlay) -> None:
    game, seats, team = in_play.game, in_play.seats, in_play.on_turn.team
    people = [seat for seat in seats if seat.team is team and not seat.bot]
    if Banks(game, seats).left(timezone.now())[team]:
        if discard := in_play.automatic_discard:
            in_play.act(discard, Move.By.AUTOMATIC)
        in_play.save()
    elif game.walk_outs and not any(seat.last_move for seat in people):
        in_play.stop(Stoppage.WALKED_OUT, team)
        in_play.save()
    else:
        for seat in people:
            seat.missed_turns = MISSES_BEFORE_STAND_IN
        in_play.save()
        Seat.objects.bulk_update(people, ["missed_turns"])
        turn_notices.tell_time_is_up(game, seats, team)


@transaction.atomic
def end_by(game: Game, deadline: datetime) -> None:
    """Fit the banks to a new deadline. A side whose time had run out may get its seats back."""
    game, now = tables.locked(game), timezone.now()
    if not (game.is_over_days and game.status == Game.Status.PLAYING):
        return
    control = Banks(game, list(game.seats.all()))
    banks = control.fitted(control.left(now), now, deadline)
    Game.objects.filter(pk=game.pk).update(**control.stored(banks, now))
    game.seats.filter(pk__in=[s.pk for s in control.seats if banks[s.team]]).update(missed_turns=0)
    turn_notices.call_off(game)  # it names the old time
    GameInPlay(tables.locked(game)).save()
