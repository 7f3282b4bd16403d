from django.db.models import Q

from canonniers_site.accounts.models import User
from canonniers_site.notifications import services as notices
from games.models import Game
from games.services import friendlies, tables
from games.services.visitors import Visitor


def set_block(by: User, user: User, *, on: bool) -> None:
    """A challenge between the two goes, and they share no waiting table. The other is not told."""
    if not on:
        by.blocks.filter(user=user).delete()
    elif user != by:
        by.blocks.get_or_create(user=user)
        between = Q(invited=by, seats__user=user) | Q(invited=user, seats__user=by)
        for game in Game.objects.filter(between, status=Game.Status.WAITING):
            tables.close(game)
        shared = Game.objects.filter(status=Game.Status.WAITING, seats__user=by)
        for game in shared.filter(seats__user=user):
            is_ours = game.seats.filter(user=by, is_host=True).exists()
            friendlies.stand(game, Visitor(user if is_ours else by))
        notices.remove(by.notices.filter(code="challenged_to_a_match", about=user))
