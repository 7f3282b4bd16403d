"""Opening a table: the seats, the shuffle, the dice and the winner's choice."""

from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta
from random import SystemRandom
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import F, OuterRef, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.live.channels import announce
from games.engine.cards import STANDARD_BOX, Card, Team, shuffled_deck
from games.engine.dice import throw_for_deal, winner_of
from games.models import Game, Seat
from games.services import turn_notices
from games.services.game_in_play import GameInPlay
from games.services.visitors import Visitor

SECONDS_TO_CHOOSE = 15
OPEN_TABLES = "open-tables"
"""The channel of the pages that list them."""

secure_random = SystemRandom()


@transaction.atomic
def open_table(
    seats: Sequence[Seat], box: Mapping[Card, int] = STANDARD_BOX, **fields: Any
) -> Game:
    """Seat the players in this order, team-mates two apart, around a freshly shuffled deck."""
    defaults = {
        "deck": shuffled_deck(secure_random, box),
        "pace_ms": settings.BOT_PACE_MS,
        "walk_outs": bool(fields.get("length")),
    }
    game = Game.objects.create(size=len(seats), **defaults | fields)
    for number, seat in enumerate(seats):
        seat.game, seat.number = game, number
    Seat.objects.bulk_create(seats)
    return game


def locked(game: Game) -> Game:
    """A fresh copy of the game, which nobody else can change until the transaction ends."""
    return Game.objects.select_for_update().get(pk=game.pk)


@transaction.atomic
def throw_dice(game: Game, *, winner_chooses: bool = True) -> None:
    seats = list(game.seats.all())
    throws = throw_for_deal(game.size, secure_random)
    for seat in seats:
        seat.dice = [throw[seat.number] for throw in throws if seat.number in throw]
        seat.save(update_fields=["dice"])
    game.dealer = winner_of(throws)
    await_the_choice(game)
    winner = seats[game.dealer]
    if game.is_over_days:
        set_length(game, game.length)
    if winner.bot or winner.has_stand_in or game.is_over_days or not winner_chooses:
        deal(game)


def set_length(game: Game, length: timedelta | None) -> None:
    """Play it over days, with new banks, or else live. Only while no clock is running."""
    if length:
        zone = User.objects.filter(pk=OuterRef("user")).values("time_zone")
        game.seats.exclude(user=None).update(time_zone=Subquery(zone))
    if game.banks_as_of is None:
        game.seats.update(auto_discard=bool(length), last_move=game.version)
    elif not length:
        game.seats.update(auto_discard=False, kept_cards=[])
    game.length, game.banks_as_of, game.awaited_seat = length, None, None
    game.save(update_fields=["length", "banks_as_of", "awaited_seat"])


def await_the_choice(game: Game) -> None:
    game.status, game.on_clock, game.adjourned_at_toss = Game.Status.TOSS, True, False
    game.due_at = timezone.now() + timedelta(seconds=SECONDS_TO_CHOOSE)
    game.save(update_fields=["dealer", "status", "on_clock", "adjourned_at_toss", "due_at"])
    announce(game.channel)


def deal(game: Game) -> None:
    GameInPlay(game).save()


@transaction.atomic
def choose_sides(game: Game, by: Visitor, colour: Team, mates: Collection[int] = ()) -> None:
    """The winner of the dice picks a colour and, in a friendly, team-mates by seat number."""
    game = locked(game)
    seats = list(game.seats.all())
    winner = by.own_seat(seats)
    if game.status != Game.Status.TOSS:
        return
    if winner.number != game.dealer:
        raise PermissionDenied
    others = [seat for seat in seats if seat != winner]
    if game.kind == Game.Kind.FIXTURE:
        mates = [seat.number for seat in others if seat.team is winner.team]
    ours = [winner, *(seat for seat in others if seat.number in mates)]
    theirs = [seat for seat in others if seat not in ours]
    if len(ours) != len(theirs):
        raise ValidationError(
            _("Each team needs %(count)s players, counting you.") % {"count": game.size // 2}
        )
    _reseat(game, *((ours, theirs) if colour is Team.BLANC else (theirs, ours)))
    game.dealer = winner.number
    game.save(update_fields=["dealer"])
    deal(game)


def _reseat(game: Game, blanc: list[Seat], vert: list[Seat]) -> None:
    # Out of the way first: a seat's number is unique at every moment.
    game.seats.update(number=F("number") + game.size)
    seats = [seat for pair in zip(blanc, vert, strict=True) for seat in pair]
    for number, seat in enumerate(seats):
        seat.shirt, seat.number = seat.number + 1, number
    Seat.objects.bulk_update(seats, ["number", "shirt"])


@transaction.atomic
def close(game: Game) -> None:
    """Take the table away with no result."""
    unfinished = Game.objects.filter(pk=game.pk).exclude(status=Game.Status.OVER)
    unfinished.update(
        status=Game.Status.CLOSED, due_at=None, on_clock=False, finished_at=timezone.now()
    )
    turn_notices.call_off(game)
    announce(game.channel, *[OPEN_TABLES] * bool(game.host_seen_at))
