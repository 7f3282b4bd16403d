"""The organiser's changes to the calendar."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.core.queue import enqueue
from leagues.models import Fixture, Round, Venue
from leagues.services.guards import organising


def move(fixture: Fixture, by: User, starts_at: datetime, venue: str | None = None) -> None:
    with organising(fixture.competition, by):
        require_unplayed(fixture)
        fixture.venue = venue or fixture.venue
        if fixture.venue == Venue.ONLINE and starts_at < timezone.now().replace(
            second=0, microsecond=0
        ):
            raise ValidationError(_("That time has passed. To play at once, use “Start now”."))
        reschedule(fixture, starts_at)


def start_now(fixture: Fixture, by: User) -> None:
    with organising(fixture.competition, by):
        require_unplayed(fixture)
        _open_at_once(fixture)


def start_round_now(round_: Round, by: User) -> None:
    with organising(round_.competition, by):
        for fixture in round_.fixtures.unplayed().filter(venue=Venue.ONLINE):
            _open_at_once(fixture)


def _open_at_once(fixture: Fixture) -> None:
    fixture.venue = Venue.ONLINE
    reschedule(fixture, timezone.now())
    enqueue("leagues.tasks.look_after", fixture.pk)


def require_unplayed(fixture: Fixture) -> None:
    """To be called under the competition's lock, as it reads the fixture afresh."""
    fixture.reload()
    if not fixture.is_unplayed:
        raise ValidationError(_("This match has already started."))


def reschedule(fixture: Fixture, starts_at: datetime) -> None:
    fixture.starts_at, fixture.time_known = starts_at, True
    fixture.revision += 1
    fixture.plan()
    fixture.save()
    fixture.attendances.update(available=None, ready=False)
