"""Handing what a guest played to the account that they have signed in to."""

from django.db import transaction
from django.db.models import QuerySet

from canonniers_site.live.channels import announce
from games.models import Game, Seat
from games.services.game_in_play import GameInPlay
from games.services.visitors import Visitor


def seats_to_keep(visitor: Visitor) -> QuerySet[Seat]:
    """Not at a table where the account has a seat of its own."""
    if not (visitor.user and visitor.guest):
        return Seat.objects.none()
    theirs = Seat.objects.filter(guest=visitor.guest).exclude(game__status=Game.Status.CLOSED)
    return theirs.exclude(game__seats__user=visitor.user)


@transaction.atomic
def keep_seats(visitor: Visitor) -> int:
    if visitor.user is None:
        return 0
    unfinished = Game.objects.filter(pk__in=seats_to_keep(visitor).values("game"), finished_at=None)
    games = list(unfinished.select_for_update().order_by("pk"))
    kept = seats_to_keep(visitor).update(user=visitor.user, guest="", name=str(visitor.user))
    for game in games:
        announce(game.channel)
        if game.is_over_days and game.status == Game.Status.PLAYING:
            GameInPlay(game).save()  # which tells them if it is their turn
    return kept
