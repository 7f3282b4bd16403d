"""Matches outside any competition, against robots or by invitation."""

from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from canonniers_site.live.channels import announce
from games.models import Game, Seat
from games.services import one_device, tables
from games.services.visitors import Visitor


@transaction.atomic
def practise(me: Seat, size: int, level: str, options: dict[str, bool]) -> Game:
    seats = [me, *(Seat(bot=level) for _ in range(size - 1))]
    game = tables.open_table(seats, kind=Game.Kind.FRIENDLY, turn_seconds=0, options=options)
    tables.throw_dice(game, winner_chooses=False)
    return game


def invite(host: Seat, size: int, **settings: Any) -> Game:
    host.is_host = True
    seats = [host, *(Seat() for _ in range(size - 1))]
    return tables.open_table(seats, kind=Game.Kind.FRIENDLY, **settings)


def _waiting(game: Game) -> tuple[Game, list[Seat]]:
    game = tables.locked(game)
    if game.status != Game.Status.WAITING:
        raise ValidationError(_("This table is no longer taking players."))
    announce(game.channel)
    return game, list(game.seats.all())


def _fill(game: Game, seats: list[Seat], number: int, newcomer: Seat) -> None:
    if number >= game.size or not seats[number].is_free:
        raise ValidationError(_("Someone has just taken this seat."))
    newcomer.pk, newcomer.game, newcomer.number = seats[number].pk, game, number
    newcomer.save()
    if sum(seat.is_free for seat in seats) == 1:
        tables.throw_dice(game)


def _vacate(seat: Seat) -> None:
    Seat(pk=seat.pk, game_id=seat.game_id, number=seat.number).save()


@transaction.atomic
def sit(game: Game, by: Visitor, newcomer: Seat, number: int) -> None:
    """The dice are thrown as soon as the last seat is taken."""
    game, seats = _waiting(game)
    if not by.seat_among(seats):
        _fill(game, seats, number, newcomer)


@transaction.atomic
def stand(game: Game, by: Visitor) -> None:
    seat = by.own_seat(list(tables.locked(game).seats.all()))
    _waiting(game)
    if seat.is_host:
        tables.close(game)
    else:
        _vacate(seat)


@transaction.atomic
def place_bot(game: Game, by: Visitor, number: int, level: str) -> None:
    """The host gives a seat to a bot or, with no level, frees it."""
    if not by.own_seat(list(game.seats.all())).is_host:
        raise PermissionDenied
    game, seats = _waiting(game)
    if level:
        _fill(game, seats, number, Seat(bot=level))
    elif number < game.size and not seats[number].is_host:
        _vacate(seats[number])


@transaction.atomic
def rematch(game: Game, by: Visitor, me: Seat) -> Game:
    """The first to ask opens a table like the last one; the others take their seats by asking."""
    game = tables.locked(game)
    seats = list(game.seats.all())
    number = by.own_seat(seats).number
    if game.status != Game.Status.OVER or game.kind == Game.Kind.FIXTURE:
        raise ValidationError(_("Only a finished friendly has a rematch."))
    if by.shares(seats[0]):
        if not game.rematch or game.rematch.has_ended:
            first, second = seats
            me.name = first.name
            game.rematch = one_device.start(me, second.name, by.guest, game.options)
            game.save(update_fields=["rematch"])
    elif game.rematch and game.rematch.status == Game.Status.WAITING:
        free = [seat.number for seat in tables.locked(game.rematch).seats.all() if seat.is_free]
        sit(game.rematch, by, me, number if number in free or not free else free[0])
    elif game.rematch and not game.rematch.has_ended:
        if not by.seat_among(list(game.rematch.seats.all())):
            raise ValidationError(_("The rematch has begun without you, as every seat was taken."))
    else:
        game.rematch = _table_like(game, seats, me, number)
        game.save(update_fields=["rematch"])
        announce(game.channel)
    return game.rematch


def _table_like(game: Game, old: list[Seat], me: Seat, number: int) -> Game:
    me.is_host = True
    seats = [me if seat.number == number else Seat(bot=seat.bot) for seat in old]
    kept = {name: getattr(game, name) for name in ("turn_seconds", "length", "options", "pace_ms")}
    table = tables.open_table(seats, kind=Game.Kind.FRIENDLY, **kept)
    if not any(seat.is_free for seat in seats):
        tables.throw_dice(table, winner_chooses=False)
    return table


def _seating(visitor: Visitor) -> QuerySet[Game]:
    theirs = Game.objects.filter(pk__in=visitor.seats().values("game"))
    return theirs.exclude(status=Game.Status.CLOSED)


def games_of(visitor: Visitor) -> list[Game]:
    """The visitor's latest tables, those still open first."""
    latest = _seating(visitor).order_by(F("finished_at").desc(nulls_first=True), "-pk")
    return list(latest.prefetch_related("seats")[:10])


def unfinished_game_of(visitor: Visitor) -> Game | None:
    unfinished = _seating(visitor).filter(finished_at=None).exclude(kind=Game.Kind.FIXTURE)
    return unfinished.filter(length=None).order_by("pk").last()
