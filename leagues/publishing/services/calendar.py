"""iCalendar feeds. An event keeps its id for life, so a moved fixture updates it."""

from collections.abc import Callable
from datetime import timedelta

from django.db.models import Count, Sum
from django.utils import timezone
from icalendar import Calendar, Event, Timezone, vText

from leagues.common.homes import rooms_of
from leagues.models import Competition, Fixture
from leagues.models.fixtures import FixtureQuerySet

MOST_EVENTS = 2000
STATUSES: dict[str, str] = {Fixture.Status.VOID: "CANCELLED", Fixture.Status.POSTPONED: "TENTATIVE"}


def feed(name: str, fixtures: FixtureQuerySet, absolute: Callable[[str], str]) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Canonniers//Fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", vText(" ".join(name.split())))
    dated = fixtures.exclude(starts_at=None).for_display().select_related("competition")
    latest = list(dated.order_by("-starts_at", "pk")[:MOST_EVENTS])
    rooms = rooms_of(latest)
    for fixture in latest:
        calendar.add_component(event := _event(fixture, absolute(fixture.get_absolute_url())))
        if fixture.pk in rooms:
            event.add("location", str(rooms[fixture.pk]))
    if not calendar.subcomponents:  # iCalendar wants at least one
        calendar.add_component(Timezone.from_tzid("UTC"))
    return bytes(calendar.to_ical())


def fingerprint(fixtures: FixtureQuerySet) -> object:
    """It changes whenever the feed would, and costs a small part of writing it."""
    competitions = Competition.objects.filter(pk__in=fixtures.values("competition"))
    versions = list(competitions.values_list("pk", "created_at", "version"))
    return versions, fixtures.aggregate(Count("pk"), Sum("pk"), Sum("revision"))


def _event(fixture: Fixture, url: str) -> Event:
    assert fixture.starts_at
    competition, event = fixture.competition, Event()
    event.add("uid", f"{competition.slug}-{fixture.pk}@canonniers")
    event.add("sequence", fixture.revision + competition.length_revision)
    event.add("dtstamp", timezone.now())
    if fixture.is_over_days and fixture.deadline and fixture.deadline > fixture.starts_at:
        event.add("dtstart", fixture.starts_at.astimezone(competition.zone).date())
        event.add("dtend", fixture.deadline.astimezone(competition.zone).date() + timedelta(days=1))
    elif fixture.time_known:
        event.add("dtstart", fixture.starts_at)
        event.add("dtend", fixture.starts_at + competition.match_length)
    else:
        event.add("dtstart", fixture.starts_at.astimezone(competition.zone).date())
    news = fixture.result or (fixture.get_status_display() if fixture.status in STATUSES else "")
    event.add("summary", f"{fixture} ({news})" if news else str(fixture))
    event.add("description", f"{competition}, {fixture.occasion}\n{url}")
    event.add("status", STATUSES.get(fixture.status, "CONFIRMED"))
    event.add("url", url)
    return event
