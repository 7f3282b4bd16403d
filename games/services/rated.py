"""Which friendlies may count for the ratings."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from games.models import Game

FIRST_MEETINGS = 3
MATCHES_FOR_ONE_MORE = 5


def _rated_matches(user: User) -> QuerySet[Game]:
    theirs = Game.objects.filter(is_rated=True, seats__user=user)
    return theirs.exclude(status__in=[Game.Status.WAITING, Game.Status.CLOSED])


def why_not_rated(one: User | None, other: User | None = None) -> str:
    """Two accounts that play only each other never get past a provisional rating."""
    if one is None or one.code:
        return _("Sign in to play a rated match.")
    if other is None:
        return ""
    meetings = _rated_matches(one).filter(seats__user=other).count()
    against_others = min(_rated_matches(each).count() for each in (one, other)) - meetings
    if meetings >= FIRST_MEETINGS + against_others // MATCHES_FOR_ONE_MORE:
        return _(
            "You two have played all your rated matches for now. "
            "Each must meet other players first. You can still play an unrated one."
        )
    return ""
