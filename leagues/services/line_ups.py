"""Who can come to a fixture, who is picked, and who is wanted in two places at once."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from canonniers_site.accounts.models import User
from canonniers_site.live.channels import announce
from leagues.models import Attendance, Fixture, Member, RosterPlace, Side, Venue
from leagues.services import lobby, scheduling
from leagues.services.guards import locked, require_captain

LONGEST_MATCH = timedelta(hours=10)


def set_availability(fixture: Fixture, by: User, *, available: bool) -> None:
    attendance = lobby.attendance_of(fixture, by)
    attendance.available = available
    attendance.picked &= available
    attendance.save(update_fields=["available", "picked"])
    announce(fixture.channel)


def pick(fixture: Fixture, by: User, side: Side, members: Sequence[Member]) -> None:
    entry = fixture.team(side)
    require_captain(entry.club, by)
    with locked(fixture.competition):
        scheduling.require_unplayed(fixture)
        if len(members) > fixture.seats_a_side:
            refusal = ngettext(
                "There is only %(seats)s seat for your team.",
                "There are only %(seats)s seats for your team.",
                fixture.seats_a_side,
            )
            raise ValidationError(refusal % {"seats": fixture.seats_a_side})
        if entry.roster.filter(member__in=members).count() < len(members):
            raise ValidationError(_("Only players on the roster can be picked."))
        if fixture.venue == Venue.ONLINE and any(member.user_id is None for member in members):
            raise ValidationError(_("Only a player with an account can be picked to play online."))
        fixture.attendances.filter(member__roster_places__entry=entry).update(picked=False)
        for member in members:
            fixture.attendances.update_or_create(member=member, defaults={"picked": True})
        announce(fixture.channel)


def clashes(fixture: Fixture, starts_at: datetime | None) -> list[Member]:
    """Its players who are expected at another fixture, in any competition, at that time."""
    if starts_at is None:
        return []
    ours = _expected([fixture])
    ends_at = starts_at + fixture.competition.match_length
    teams = RosterPlace.objects.filter(user__in=[member.user_id for member in ours]).values("entry")
    nearby = (
        Fixture.objects.filter(Q(home__in=teams) | Q(away__in=teams), time_known=True)
        .filter(status__in=[Fixture.Status.SCHEDULED, Fixture.Status.OPEN, Fixture.Status.PLAYING])
        .filter(starts_at__gt=starts_at - LONGEST_MATCH, starts_at__lt=ends_at)
        .exclude(pk=fixture.pk)
        .select_related("competition")
    )
    overlapping = [
        other
        for other in nearby
        if other.starts_at and other.starts_at + other.competition.match_length > starts_at
    ]
    taken = {member.user_id for member in _expected(overlapping)}
    return [member for member in ours if member.user_id in taken]


def _expected(fixtures: list[Fixture]) -> list[Member]:
    """For each side, its full line-up if it has one, or else all who have not cried off."""
    teams = [team for each in fixtures for team in (each.home_id, each.away_id)]
    places = list(
        RosterPlace.objects.filter(entry__in=teams).exclude(user=None).select_related("member")
    )
    answers = {
        (each.fixture_id, each.member_id): each
        for each in Attendance.objects.filter(fixture__in=fixtures)
    }
    expected = []
    for fixture in fixtures:
        for team in (fixture.home_id, fixture.away_id):
            roster = {
                place.member: answers.get((fixture.pk, place.member_id), Attendance())
                for place in places
                if place.entry_id == team
            }
            picked = [member for member, answer in roster.items() if answer.picked]
            willing = [member for member, answer in roster.items() if answer.available is not False]
            expected += picked if len(picked) == fixture.seats_a_side else willing
    return expected
