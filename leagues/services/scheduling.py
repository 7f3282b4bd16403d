"""The organiser's changes to the calendar."""

from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.core.queue import enqueue
from canonniers_site.notifications.models import Kind
from games.services import breaks
from leagues.models import Fixture, Round, Venue
from leagues.services import fixture_states, journal
from leagues.services.guards import organising


def move(fixture: Fixture, by: User, starts_at: datetime, venue: str = "") -> None:
    with organising(fixture.competition, by):
        require_unplayed(fixture)
        move_to(fixture, starts_at, venue, by)


def move_to(fixture: Fixture, starts_at: datetime, venue: str, by: User | None) -> None:
    if venue == Venue.IN_PERSON and fixture.tables.in_play():
        raise ValidationError(_("An adjourned match is finished online, or else replayed."))
    code = f"moved_{venue}" if venue and venue != fixture.venue else "moved"
    fixture.venue = venue or fixture.venue
    refuse_the_past(fixture, starts_at)
    fixture_states.reschedule(fixture, starts_at)
    journal.announce_change(fixture, code, by, starts_at=starts_at)


def refuse_the_past(fixture: Fixture, starts_at: datetime) -> None:
    if fixture.venue == Venue.ONLINE and starts_at < timezone.now() - timedelta(minutes=1):
        raise ValidationError(_("That time has passed. To play at once, use “Start now”."))


def postpone(fixture: Fixture, by: User) -> None:
    with organising(fixture.competition, by):
        require_unplayed(fixture)
        fixture_states.postpone(fixture)
        journal.announce_change(fixture, "postponed", by)


def adjourn(fixture: Fixture, by: User) -> None:
    """Stop the tables as they are. Play goes on from there once the fixture has a new time."""
    with organising(fixture.competition, by):
        fixture.reload()
        tables = fixture.tables.in_play()
        for table in tables:
            breaks.adjourn(table.game)
        still_on = fixture.tables.in_play().filter(game__finished_at=None).exists()
        if fixture.status != Fixture.Status.PLAYING or not still_on:
            raise ValidationError(_("Only a match that is being played online can be adjourned."))
        fixture_states.postpone(fixture)
        journal.announce_change(fixture, "adjourned", by)


def shift_round(round_: Round, by: User, starts_at: datetime, deadline: datetime | None) -> None:
    """Its fixtures follow, except those whose own time was agreed and still fits."""
    competition = round_.competition
    with organising(competition, by):
        if deadline and deadline < starts_at + competition.match_length:
            raise ValidationError(_("The deadline must leave time for a match after the kick-off."))
        for fixture in competition.fixtures.filter(round=round_).unplayed().for_display():
            if fixture.starts_at != starts_at and not _keeps_its_time(fixture, deadline):
                refuse_the_past(fixture, starts_at)
                fixture_states.reschedule(fixture, starts_at)
                journal.tell(fixture, Kind.TIMES, "moved", by, starts_at=starts_at)
        round_.starts_at, round_.deadline, round_.was_moved = starts_at, deadline, True
        round_.save(update_fields=["starts_at", "deadline", "was_moved"])
        journal.log(competition, "round_shifted", by, round=round_.number, starts_at=starts_at)


def _keeps_its_time(fixture: Fixture, deadline: datetime | None) -> bool:
    if not fixture.starts_at or fixture.status == Fixture.Status.POSTPONED:
        return False
    agreed = fixture.messages.filter(accepted=fixture.starts_at).exists()
    ends = fixture.starts_at + fixture.competition.match_length
    return agreed and (deadline is None or ends <= deadline)


def start_now(fixture: Fixture, by: User) -> None:
    with organising(fixture.competition, by):
        require_unplayed(fixture)
        _open_at_once(fixture, by)


def start_round_now(round_: Round, by: User) -> None:
    competition = round_.competition
    with organising(competition, by):
        waiting = competition.fixtures.filter(round=round_, venue=Venue.ONLINE).unplayed()
        for fixture in waiting.for_display():
            _open_at_once(fixture, by)


def _open_at_once(fixture: Fixture, by: User) -> None:
    fixture.venue = Venue.ONLINE
    fixture_states.reschedule(fixture, timezone.now())
    journal.tell(fixture, Kind.JUST_BEFORE, "table_open", by)
    enqueue("leagues.tasks.look_after", fixture.pk)


def require_unplayed(fixture: Fixture) -> None:
    """To be called under the competition's lock, as it reads the fixture afresh."""
    fixture.reload()
    if not fixture.is_unplayed:
        raise ValidationError(_("This match has already started."))
