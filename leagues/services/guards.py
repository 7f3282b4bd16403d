"""Who may do what, and the lock under which a competition changes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F

from canonniers_site.accounts.models import User
from canonniers_site.live.channels import announce
from leagues.models import Club, Competition, Fixture


def require_organiser(competition: Competition, user: User | None) -> None:
    if not competition.is_run_by(user):
        raise PermissionDenied


def require_captain(club: Club, user: User | None) -> None:
    if not club.is_run_by(user):
        raise PermissionDenied


@contextmanager
def locked(competition: Competition) -> Iterator[None]:
    """One writer at a time in a competition, with `competition` itself read afresh."""
    with transaction.atomic():
        competition.refresh_from_db(
            from_queryset=Competition.objects.select_for_update(no_key=True)
        )
        yield


def changed(competition: Competition, only: Fixture | None = None) -> None:
    """Outdate every cached table, and tell the open pages.

    With `only`, the pages of other fixtures are left in peace: on a match night, every kick-off
    would otherwise make everyone who waits for another one ask for their page again.
    """
    Competition.objects.filter(pk=competition.pk).update(version=F("version") + 1)
    competition.version += 1
    announce(competition.channel, only.channel if only else competition.fixtures_channel)


@contextmanager
def changing(competition: Competition) -> Iterator[None]:
    with locked(competition):
        yield
        changed(competition)


@contextmanager
def organising(competition: Competition, by: User | None) -> Iterator[None]:
    require_organiser(competition, by)
    with changing(competition):
        yield
