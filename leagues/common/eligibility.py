"""Who may not play in a fixture, by its federation's transfers and suspensions."""

from collections.abc import Collection
from datetime import date, datetime

from django.db.models import Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from leagues.models import Entry, Fixture, Member, Registration, Result, Suspension, Transfer

NOT_PLAYED = Fixture.Status.VOID, Fixture.Status.POSTPONED, Fixture.Status.CHALLENGED


def objections(
    fixture: Fixture, members: Collection[Member], *, is_to_come: bool = False
) -> dict[Member, str]:
    """For each of them who is ineligible, a sentence that says why.

    A sheet may be for a match that was played on its day. A line-up is for one that `is_to_come`.
    """
    competition = fixture.competition
    if competition.federation_id is None or not members:
        return {}
    when = fixture.starts_at if fixture.status not in NOT_PLAYED else None
    when = max(when, timezone.now()) if when and is_to_come else when or timezone.now()
    day = timezone.localdate(when, competition.zone)
    registered = Registration.objects.filter(
        federation=competition.federation_id, member__in=members
    )
    moves = Transfer.objects.filter(Q(origin__in=registered) | Q(destination__in=registered))
    transfers = [] if competition.is_for_people else list(moves)
    begun = Suspension.objects.filter(
        registration__person__in=registered.values("person"), starts_at__lte=when
    )
    suspended = {
        each.registration.person_id
        for each in begun.select_related("registration")
        if is_running(each, when, day)
    }
    found = {}
    for each in registered.select_related("member") if transfers or suspended else ():
        if each.person_id in suspended:
            found[each.member] = _("%(name)s is suspended for this match.") % {"name": each.member}
        elif why := _at_another_club(each, transfers, day):
            found[each.member] = why
    return found


def _at_another_club(registration: Registration, transfers: list[Transfer], day: date) -> str:
    own = [each for each in transfers if registration.pk in {each.origin_id, each.destination_id}]
    past = [each for each in own if each.day <= day]
    if past and past[-1].origin_id == registration.pk:
        text, since = _("%(name)s plays for another club from %(date)s."), past[-1].day
    elif own and not past and own[0].destination_id == registration.pk:
        text, since = _("%(name)s can play for this club only from %(date)s."), own[0].day
    else:
        return ""
    return text % {"name": registration.member, "date": date_format(since)}


def is_running(suspension: Suspension, when: datetime, day: date) -> bool:
    if suspension.last_day:
        return day <= suspension.last_day
    return matches_served(suspension, when) < (suspension.matches or 0)


def matches_served(suspension: Suspension, before: datetime) -> int:
    """Whatever was left of an earlier one is served first."""
    theirs = Suspension.objects.filter(registration__person=suspension.registration.person_id)
    same_start = Q(starts_at=suspension.starts_at, pk__lt=suspension.pk)
    earlier = theirs.filter(
        Q(starts_at__lt=suspension.starts_at) | same_start, last_day=None
    ).last()
    left = (earlier.matches or 0) - matches_served(earlier, suspension.starts_at) if earlier else 0
    return _matches_since(suspension, before) - max(left, 0)


def _matches_since(suspension: Suspension, before: datetime) -> int:
    """Those of the person's teams in the federation, each team for as long as they were in it."""
    person = suspension.registration.person_id
    fixtures = Fixture.objects.filter(
        competition__federation=suspension.registration.federation_id,
        starts_at__gte=suspension.starts_at,
        starts_at__lt=before,
    )
    fixtures = fixtures.exclude(status__in=NOT_PLAYED).exclude(
        result__source=Result.Source.WITHDRAWAL
    )
    transfers = list(Transfer.objects.filter(origin__person=person).select_related("origin"))
    theirs = Q(pk__in=[])
    for registration in Registration.objects.filter(person=person).select_related("member"):
        on_it = Q(roster__member=registration.member) | Q(departures__origin=registration)
        on_it |= Q(suspensions=suspension, club=registration.member.club_id)
        played = fixtures.of_teams(Entry.objects.filter(on_it)).values_list("pk", "starts_at")
        theirs |= Q(
            pk__in=[
                pk
                for pk, starts_at in played
                if not _at_another_club(registration, transfers, timezone.localdate(starts_at))
            ]
        )
    return fixtures.filter(theirs).count()
