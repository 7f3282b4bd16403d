"""Matches outside any competition, against robots or by invitation."""

from datetime import timedelta
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.live.channels import announce
from canonniers_site.notifications.models import Kind
from canonniers_site.notifications.services import notify
from games.models import Game, Seat
from games.models.block import kept_from
from games.services import one_device, rated, tables
from games.services.visitors import Visitor

# A page says every few seconds that the host is there, but a hidden tab may manage once a minute.
HOST_IS_GONE = timedelta(seconds=90)


@transaction.atomic
def practise(me: Seat, size: int, level: str, options: dict[str, bool]) -> Game:
    seats = [me, *(Seat(bot=level) for _ in range(size - 1))]
    game = tables.open_table(seats, kind=Game.Kind.FRIENDLY, turn_seconds=0, options=options)
    tables.throw_dice(game, winner_chooses=False)
    return game


@transaction.atomic
def invite(host: Seat, size: int, **settings: Any) -> Game:
    if settings.get("is_rated") and (refusal := rated.why_not_rated(host.user)):
        raise ValidationError(refusal)
    if settings.get("is_public") and settings.get("length") and not host.user:
        raise ValidationError(_("Sign in first, so that you can be told when it is your turn."))
    if settings.get("is_public") or settings.get("is_rated") or settings.get("invited"):
        settings |= {"host_seen_at": timezone.now(), "walk_outs": True}
        announce(tables.OPEN_TABLES)
    if settings.get("host_seen_at") and not settings.get("length"):
        _stop_waiting(Visitor(host.user, host.guest))
    host.is_host = True
    seats = [host, *(Seat() for _number in range(size - 1))]
    return tables.open_table(seats, kind=Game.Kind.FRIENDLY, **settings)


def _hosted_live(by: Visitor) -> QuerySet[Game]:
    hosted = Game.objects.filter(pk__in=by.seats().filter(is_host=True).values("game"))
    return hosted.filter(status=Game.Status.WAITING, length=None).exclude(host_seen_at=None)


def _stop_waiting(by: Visitor) -> None:
    """Or a stranger could start a second clock for someone who is playing elsewhere."""
    for game in _hosted_live(by).select_for_update():
        tables.close(game)


def _waiting(game: Game) -> tuple[Game, list[Seat]]:
    game = tables.locked(game)
    if game.status != Game.Status.WAITING:
        raise ValidationError(_("This table is no longer taking players."))
    announce(game.channel, *[tables.OPEN_TABLES] * bool(game.host_seen_at))
    return game, list(game.seats.all())


def _fill(game: Game, seats: list[Seat], number: int, newcomer: Seat) -> None:
    if number >= game.size or not seats[number].is_free:
        raise ValidationError(_("Someone has just taken this seat."))
    newcomer.pk, newcomer.game, newcomer.number = seats[number].pk, game, number
    newcomer.save()
    if sum(seat.is_free for seat in seats) == 1:
        # Strangers who are called from elsewhere have no time to choose a colour.
        tables.throw_dice(game, winner_chooses=game.host_seen_at is None or game.size > 2)
        _call_those_who_waited(game, seats, newcomer)


def _call_those_who_waited(game: Game, seats: list[Seat], newcomer: Seat) -> None:
    if game.host_seen_at and not newcomer.bot:
        notify(
            [seat.user_id for seat in seats if seat.user_id],
            Kind.INVITATIONS if game.is_over_days else Kind.TABLE,
            "rival_came",
            occasion=game.key,
            url=game.get_absolute_url(),
        )


def why_not_for(game: Game, seats: list[Seat], user: User | None) -> str:
    """Why someone may not take a free seat, if there is a reason."""
    is_reserved = game.invited_id and game.invited != user
    if is_reserved or kept_from(user).filter(seats__game=game).exists():
        return _("This seat is kept for someone else.")
    if game.is_public and game.is_over_days and user is None:
        return _("Sign in first, so that you can be told when it is your turn.")
    is_away = game.host_seen_at and game.host_seen_at < timezone.now() - HOST_IS_GONE
    if is_away and not game.is_over_days:
        return _("The host is away. The seat can be taken when they are back.")
    host = next((seat.user for seat in seats if seat.is_host), None)
    return rated.why_not_rated(user, host) if game.is_rated else ""


def _vacate(seat: Seat) -> None:
    Seat(pk=seat.pk, game_id=seat.game_id, number=seat.number).save()


@transaction.atomic
def sit(game: Game, by: Visitor, newcomer: Seat, number: int | None = None) -> None:
    """At this seat, or the first that is free. The dice are thrown once the last is taken."""
    # In one order, since two hosts may each be sitting down at the other's table.
    involved = Game.objects.filter(Q(pk=game.pk) | Q(pk__in=_hosted_live(by)))
    list(involved.select_for_update().order_by("-pk").only("pk"))
    game, seats = _waiting(game)
    if by.seat_among(seats):
        return
    if refusal := why_not_for(game, seats, by.user):
        raise ValidationError(refusal)
    if not game.is_over_days:
        _stop_waiting(by)
    first_free = next((seat.number for seat in seats if seat.is_free), 0)
    _fill(game, seats, first_free if number is None else number, newcomer)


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
    if game.is_rated or game.invited_id:
        raise ValidationError(_("This seat is kept for someone else."))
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
