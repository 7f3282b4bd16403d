"""What a seated person does."""

from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.live.channels import announce
from games.engine.actions import Action
from games.engine.cards import Card
from games.engine.refusals import IllegalActionError
from games.models import Game, Move, Phrase, Seat
from games.services import clocks, tutorial
from games.services.game_in_play import GameInPlay, StaleError
from games.services.tables import locked
from games.services.visitors import Visitor
from games.wording.refusals import explain

BETWEEN_PHRASES = timedelta(seconds=3)
HURRY = 4


def play(
    game: Game, by: Visitor, action: Action, version: int, seats: list[Seat] | None = None
) -> None:
    """Make the move that `by` chose on seeing `version`. Raises StaleError if that has passed."""
    in_play = GameInPlay(game, seats)
    seat = by.own_seat(in_play.seats)
    if game.version != version or game.status != Game.Status.PLAYING:
        raise StaleError
    if seat != in_play.on_turn:
        raise ValidationError(_("It is not your turn."))
    if game.is_over_days and seat.has_stand_in:
        raise ValidationError(_("Your side's time has run out: a robot plays for it."))
    if (step := tutorial.next_step(game, in_play.match.actions)) and action != step.action:
        raise ValidationError(step.guidance)
    try:
        in_play.act(action, Move.By.PLAYER)
    except IllegalActionError as error:
        raise ValidationError(explain(error.action, error.refusal)) from None
    if not seat.missed_turns:
        in_play.save()
        return
    seat.missed_turns, seat.away_since = 0, None
    with transaction.atomic():
        in_play.save()
        seat.save(update_fields=["missed_turns", "away_since"])


def come_back(game: Game, by: Visitor) -> None:
    """Take one's seat back from the stand-in, unless it plays because the bank is empty."""
    _change_seat(game, by, **{} if game.is_over_days else {"missed_turns": 0, "away_since": None})


def keep_card(game: Game, by: Visitor, card: Card, *, on: bool) -> None:
    kept = set(by.own_seat(list(game.seats.all())).kept_cards)
    _change_seat(game, by, kept_cards=sorted(kept | {card} if on else kept - {card}))


def set_auto_discard(game: Game, by: Visitor, *, on: bool) -> None:
    _change_seat(game, by, auto_discard=on)


def set_pace(game: Game, by: Visitor, *, fast: bool) -> None:
    by.own_seat(list(game.seats.all()))
    Game.objects.filter(pk=game.pk).update(pace_ms=settings.BOT_PACE_MS // (HURRY if fast else 1))
    announce(game.channel)


def say(game: Game, by: Visitor, phrase: Phrase) -> bool:
    seat, now = by.own_seat(list(game.seats.all())), timezone.now()
    if seat.spoke_at and seat.spoke_at > now - BETWEEN_PHRASES:
        return False
    game.seats.filter(pk=seat.pk).update(phrase=phrase, spoke_at=now)
    announce(game.channel)
    return True


@transaction.atomic
def _change_seat(game: Game, by: Visitor, **changes: object) -> None:
    game = locked(game)
    seat = by.own_seat(list(game.seats.all()))
    game.seats.filter(pk=seat.pk).update(**changes)
    announce(game.channel)
    if game.status == Game.Status.PLAYING and (in_play := GameInPlay(game)).on_turn == seat:
        if game.on_clock and in_play.server_moves_next:
            # At once, or turning the switch off again would win a fresh clock.
            clocks.play_for_server(in_play)
        else:
            in_play.save()
