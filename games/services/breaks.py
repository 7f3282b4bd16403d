"""Stopping play: pauses, adjournments and resigning."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.live.channels import announce
from games.engine.cards import Team
from games.engine.events import Stoppage
from games.models import Game, Phrase, Seat
from games.services import turn_notices
from games.services.game_in_play import GameInPlay
from games.services.tables import await_the_choice, locked
from games.services.visitors import Visitor

LONGEST_PAUSE = timedelta(minutes=10)


def _wish(game: Game, by: Visitor, wish: Seat.Wish) -> tuple[Seat, list[Seat]]:
    """Note the wish. Gives the seat that made it, and the people present who have not agreed."""
    seats = list(game.seats.all())
    me = by.own_seat(seats)
    game.seats.filter(pk=me.pk).update(wish=wish)
    announce(game.channel)
    return me, [seat for seat in seats if seat != me and seat.has_a_say and seat.wish != wish]


@transaction.atomic
def ask_for_pause(game: Game, by: Visitor) -> None:
    """Play stops once someone on each side has asked. A side with nobody there does not mind."""
    game = locked(game)
    me, undecided = _wish(game, by, Seat.Wish.PAUSE)
    if game.is_over_days:
        raise ValidationError(_("A match over several days has no pauses."))
    rivals = [seat for seat in game.seats.all() if seat.team is not me.team and seat.has_a_say]
    agreed = not rivals or any(seat not in undecided or by.shares(seat) for seat in rivals)
    if agreed and game.status == Game.Status.PLAYING:
        _halt(game, Game.Status.PAUSED, LONGEST_PAUSE)


@transaction.atomic
def resign(game: Game, by: Visitor) -> None:
    """A team resigns when all its people who are present wish to."""
    game = locked(game)
    me, undecided = _wish(game, by, Seat.Wish.RESIGN)
    agreed = not any(seat.team is me.team for seat in undecided)
    if agreed and game.status in {Game.Status.PLAYING, Game.Status.PAUSED}:
        give_up(game, Stoppage.RESIGNED, me.team)


def give_up(game: Game, reason: Stoppage, team: Team) -> None:
    in_play = GameInPlay(game)
    in_play.stop(reason, team)
    in_play.save()


@transaction.atomic
def play_on(game: Game, by: Visitor) -> None:
    """Turn down a pause or a team-mate's resignation, or take back one's own wish."""
    seats = list(locked(game).seats.all())
    me = by.own_seat(seats)
    concerned = [seat.pk for seat in seats if seat.team is me.team or seat.wish == Seat.Wish.PAUSE]
    game.seats.filter(pk__in=concerned).update(wish="")
    if any(seat.wish and seat != me for seat in seats):
        game.seats.filter(pk=me.pk).update(phrase=Phrase.PLAY_ON, spoke_at=timezone.now())
    announce(game.channel)


@transaction.atomic
def end_pause(game: Game, by: Visitor) -> None:
    game = locked(game)
    by.own_seat(list(game.seats.all()))
    if game.status == Game.Status.PAUSED:
        resume(game)


@transaction.atomic
def adjourn(game: Game) -> None:
    game = locked(game)
    if not game.has_ended:
        game.adjourned_at_toss = not game.is_dealt
        _halt(game, Game.Status.ADJOURNED, None)
        game.seats.update(missed_turns=0, away_since=None, device="")


def _halt(game: Game, status: Game.Status, span: timedelta | None) -> None:
    game.status, game.on_clock = status, False
    game.due_at = timezone.now() + span if span else None
    game.save(update_fields=["status", "on_clock", "due_at", "adjourned_at_toss"])
    game.seats.filter(Q() if span is None else Q(wish=Seat.Wish.PAUSE)).update(wish="")
    turn_notices.call_off(game)
    announce(game.channel)


@transaction.atomic
def resume(game: Game) -> None:
    """Play goes on with a fresh clock, and the break counts towards nobody's absence."""
    if game.adjourned_at_toss:
        await_the_choice(game)
        return
    GameInPlay(game).save()
    game.seats.exclude(away_since=None).update(away_since=timezone.now())
