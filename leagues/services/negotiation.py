"""Captains agreeing a time. Without agreement, the time in the calendar stands."""

from collections.abc import Sequence
from datetime import datetime

from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Q
from django.utils import timezone
from django.utils.html import strip_tags
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.core.tags import when
from canonniers_site.live.channels import announce
from canonniers_site.notifications.models import Kind
from leagues.models import Club, Fixture, Message, Side
from leagues.services import journal, scheduling
from leagues.services.guards import changed, locked
from leagues.services.roles import role_in

MOST_TIMES = 3


def deadline_for(fixture: Fixture) -> datetime | None:
    """A fixture that was postponed, or already lies beyond its round, has none."""
    deadline = fixture.round.deadline
    is_beyond = deadline and fixture.starts_at and fixture.starts_at > deadline
    return None if is_beyond or fixture.status == Fixture.Status.POSTPONED else deadline


def why_not(fixture: Fixture, time: datetime) -> str:
    facts = {"time": strip_tags(when(time))}
    if time <= timezone.now():
        return _("%(time)s has passed.") % facts
    legs = fixture.competition.fixtures.filter(tie=fixture.tie).pending()
    swapped = Q(leg__gt=fixture.leg, starts_at__lte=time) | Q(
        leg__lt=fixture.leg, starts_at__gte=time
    )
    if fixture.tie is not None and legs.filter(swapped).exists():
        return _("%(time)s would put the second leg before the first.") % facts
    deadline = deadline_for(fixture)
    if deadline and time + fixture.competition.match_length > deadline:
        return _(
            "%(time)s is too late: a match is allowed %(minutes)s minutes, "
            "and this round must be over by %(deadline)s."
        ) % (
            facts
            | {"minutes": fixture.competition.match_minutes, "deadline": strip_tags(when(deadline))}
        )
    return ""


def offer(
    fixture: Fixture, by: User, times: Sequence[datetime], venue: str = "", text: str = ""
) -> list[str]:
    """Offer those of the times that are possible. Gives the reason for each of the others."""
    sides = role_in(fixture, by).captain_of
    if not sides:
        raise PermissionDenied
    if not 0 < len(times) <= MOST_TIMES:
        raise ValidationError(_("Offer one, two or three times."))
    with locked(fixture.competition):
        scheduling.require_unplayed(fixture)
        reasons = {time: why_not(fixture, time) for time in sorted(times)}
        refusals = [reason for reason in reasons.values() if reason]
        if len(refusals) == len(reasons):
            raise ValidationError(refusals)
        fixture.messages.update(is_open=False)
        message = fixture.messages.create(
            author=by,
            text=text,
            side=sides[0],
            offered=[time.isoformat() for time, reason in reasons.items() if not reason],
            venue=venue or fixture.venue,
            is_open=True,
        )
        rivals = fixture.team(sides[0].other).club
        if rivals.kind == Club.Kind.COMPUTER:
            message.venue = fixture.venue
            _agree(message, message.times[0], by)
        else:
            to = journal.captains(rivals)
            journal.tell(fixture, Kind.TIMES, "times_offered", by, to=to, occasion=message.pk)
            announce(fixture.channel)
        return refusals


def accept(message: Message, by: User, choice: int) -> None:
    fixture = message.fixture
    if not message.side or Side(message.side).other not in role_in(fixture, by).captain_of:
        raise PermissionDenied
    with locked(fixture.competition):
        scheduling.require_unplayed(fixture)
        message.refresh_from_db(fields=["is_open"])
        if not message.is_open or choice >= len(message.times):
            raise ValidationError(_("This offer no longer stands."))
        if reason := why_not(fixture, message.times[choice]):
            raise ValidationError(reason)
        _agree(message, message.times[choice], by)


def _agree(message: Message, time: datetime, by: User) -> None:
    message.accepted = time
    message.save(update_fields=["accepted", "venue"])
    scheduling.move_to(message.fixture, time, message.venue, by)
    changed(message.fixture.competition)


def post(fixture: Fixture, by: User, text: str) -> None:
    if not role_in(fixture, by).is_involved:
        raise PermissionDenied
    message = fixture.messages.create(author=by, text=text)
    to = journal.captains(fixture.home.club) | journal.captains(fixture.away.club)
    journal.tell(fixture, Kind.TIMES, "message_posted", by, to=to, occasion=message.pk)
    announce(fixture.channel)
