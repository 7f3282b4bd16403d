"""Keeping a person out of all a federation's matches, for some of them or until a date."""

from datetime import date, datetime, time
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.notifications.models import Kind
from canonniers_site.notifications.services import notify
from leagues.common import log
from leagues.common.eligibility import is_running, matches_served, objections
from leagues.models import Attendance, Entry, Fixture, Member, Person, Suspension
from leagues.register.services import mergers, people


def of(person: Person) -> list[tuple[Suspension, int, bool]]:
    """Each with the matches served so far, and whether it is over."""
    now, today = timezone.now(), timezone.localdate()
    return [
        (each, max(matches_served(each, now), 0), not is_running(each, now, today))
        for each in Suspension.objects.filter(registration__person=person)
    ]


def suspend(person: Person, by: User, suspension: Suspension, first_day: date) -> None:
    """From today means from now: a match played earlier today is neither barred nor served."""
    with mergers.officiating(person.federation, by):
        present = people.clubs_now(person).filter(member__left_at=None).first()
        if (registration := present or person.registrations.last()) is None:
            raise ValidationError(_("These are one record already."))
        midnight = timezone.make_aware(datetime.combine(first_day, time()))
        suspension.starts_at = timezone.now() if first_day == timezone.localdate() else midnight
        suspension.registration = registration
        suspension.save()
        theirs = Entry.objects.filter(roster__member__registrations__person=person)
        suspension.teams.set(theirs.filter(competition__federation=person.federation_id))
        code = "suspended_until" if suspension.last_day else "suspended_for"
        facts: dict[str, object] = {"club": registration.member.club, "first_day": first_day}
        facts |= {"last_day": suspension.last_day} if suspension.last_day else {}
        facts |= {"matches": suspension.matches} if suspension.matches else {}
        log.write_in_register(registration, code, by, **facts)
        tell_and_unpick(person, code, by, suspension.pk, **facts)


def lift(suspension: Suspension, by: User) -> None:
    registration = suspension.registration
    with mergers.officiating(registration.federation, by):
        if Suspension.objects.filter(pk=suspension.pk).delete()[0]:
            club = registration.member.club
            log.write_in_register(registration, "suspension_lifted", by, club=club)
            tell_and_unpick(registration.person, "suspension_lifted", by, suspension.pk, club=club)


def tell_and_unpick(person: Person, code: str, by: User, occasion: int, **facts: Any) -> None:
    """Tell them and their captains, and take them out of line-ups that they may no longer be in."""
    records = Member.objects.filter(registrations__person=person)
    picked = Attendance.objects.filter(
        member__in=records, picked=True, fixture__status__in=Fixture.UNPLAYED
    )
    for each in picked.select_related("member", "fixture__competition"):
        if objections(each.fixture, [each.member], is_to_come=True):
            picked.filter(pk=each.pk).update(picked=False, board=None)
    people.outdate_pages(person)
    captains = Member.objects.filter(club__in=records.current().values("club"), is_captain=True)
    notify(
        (records.accounts() | captains.accounts()) - {by.pk},
        Kind.LINE_UPS,
        code,
        occasion=str(occasion),
        url=person.get_absolute_url(),
        heading=person.federation.name,
        **facts,
    )
