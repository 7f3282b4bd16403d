from django.db.models import Q, QuerySet

from canonniers_site.accounts.models import User
from canonniers_site.notifications import services as notices
from games.models import Block, Game
from games.services import tables


def kept_from(user: User | None) -> QuerySet[User]:
    """Those whom they have blocked, and those who have blocked them."""
    if user is None:
        return User.objects.none()
    by_others = Block.objects.filter(user=user).values("by")
    return User.objects.filter(Q(pk__in=user.blocks.values("user")) | Q(pk__in=by_others))


def set_block(by: User, user: User, *, on: bool) -> None:
    """A challenge between the two goes at once. The other is not told."""
    if not on:
        by.blocks.filter(user=user).delete()
    elif user != by:
        by.blocks.get_or_create(user=user)
        between = Q(invited=by, seats__user=user) | Q(invited=user, seats__user=by)
        for game in Game.objects.filter(between, status=Game.Status.WAITING):
            tables.close(game)
        notices.remove(by.notices.filter(code="challenged_to_a_match", about=user))
