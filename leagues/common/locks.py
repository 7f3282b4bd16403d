"""The lock under which a competition changes."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import OperationalError, connection
from django.db.models import F

from canonniers_site.accounts.models import User
from canonniers_site.core import long_writes
from canonniers_site.live.channels import announce
from leagues.common.permissions import may_organise
from leagues.models import Competition, Fixture
from leagues.models.competitions import LARGE_FROM_TEAMS

LOCK_NOT_AVAILABLE = "55P03"  # PostgreSQL's code for it


def require_open(competition: Competition) -> Competition:
    if competition.is_being_written and not long_writes.is_ours():
        raise long_writes.BusyError
    return competition


@contextmanager
def locked(competition: Competition, *, is_long: bool = False, wait: bool = True) -> Iterator[None]:
    """One writer at a time in a competition, with `competition` itself read afresh."""
    with long_writes.atomic(is_long=is_long, patience=long_writes.PATIENCE_SECONDS if wait else 0):
        row = Competition.objects.filter(pk=competition.pk)
        if long_writes.is_ours():
            row.update(is_being_written=True)
            long_writes.at_the_end(lambda: _open_again(competition))
        with nullcontext() if wait else _briefly_patient():
            competition.refresh_from_db(from_queryset=row.select_for_update(no_key=True))
            require_open(competition)
            yield


def _open_again(competition: Competition) -> None:
    Competition.objects.filter(pk=competition.pk).update(is_being_written=False)
    competition.is_being_written = False


@contextmanager
def _briefly_patient() -> Iterator[None]:
    """Long enough to let an ordinary change go first."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = '300ms'")
    try:
        yield
    except OperationalError as error:
        if getattr(error.__cause__, "sqlstate", None) != LOCK_NOT_AVAILABLE:
            raise
        raise long_writes.BusyError from None


def takes_long(competition: Competition, teams_added: int = 0) -> bool:
    return long_writes.would_block_others() and (
        teams_added >= LARGE_FROM_TEAMS or competition.is_large()
    )


def may_end_a_stage(competition: Competition) -> bool:
    """Then one result can call for the tables, the next round and its notices."""
    return takes_long(competition) and not competition.fixtures.pending().order_by()[1:].exists()


def changed(competition: Competition, only: Fixture | None = None) -> None:
    """Outdate every cached table, and tell the open pages.

    With `only`, the pages of other fixtures are left in peace: on a match night, every kick-off
    would otherwise make everyone who waits for another one ask for their page again.
    """
    Competition.objects.filter(pk=competition.pk).update(version=F("version") + 1)
    competition.version += 1
    announce(competition.channel, only.channel if only else competition.fixtures_channel)


def other_seasons_changed(competition: Competition) -> None:
    """Each of their pages names this one, in its list of seasons."""
    for season in Competition.objects.get(pk=competition.pk).seasons():
        if season != competition:
            changed(season)


@contextmanager
def changing(competition: Competition, *, is_long: bool = False) -> Iterator[None]:
    with locked(competition, is_long=is_long):
        yield
        changed(competition)


@contextmanager
def organising(competition: Competition, by: User | None, teams_added: int = 0) -> Iterator[None]:
    may_organise.require(by, competition)
    with changing(competition, is_long=takes_long(competition, teams_added)):
        yield
