"""Closing and removing the friendly tables that nobody wants any more. Fixtures are left alone."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.models import Game
from games.services import tables

NOBODY_CAME = timedelta(hours=2)
NOBODY_MOVED = timedelta(hours=24)
NOBODY_CAME_IN_DAYS = timedelta(days=14)
CLOSED_KEPT = timedelta(days=1)
GUESTS_KEPT = timedelta(days=30)

friendlies = Game.objects.exclude(kind=Game.Kind.FIXTURE)


def tidy_up() -> None:
    _close_abandoned_tables()
    _clear_away_old_tables()


def _close_abandoned_tables() -> None:
    now = timezone.now()
    unfilled = Q(status=Game.Status.WAITING, created_at__lte=now - NOBODY_CAME)
    idle = Q(created_at__lte=now - NOBODY_MOVED) & ~Q(moves__made_at__gt=now - NOBODY_MOVED)
    # Once it is dealt, a match over days is ended by its banks.
    over_days = Q(status=Game.Status.WAITING, created_at__lte=now - NOBODY_CAME_IN_DAYS)
    for game in friendlies.filter(
        (Q(length=None) & (unfilled | idle)) | over_days, finished_at=None
    ):
        tables.close(game)


def _clear_away_old_tables() -> None:
    """A finished match stays for good if anyone with an account played in it."""
    now = timezone.now()
    friendlies.filter(status=Game.Status.CLOSED, finished_at__lte=now - CLOSED_KEPT).delete()
    friendlies.filter(finished_at__lte=now - GUESTS_KEPT).exclude(
        seats__user__isnull=False
    ).delete()
