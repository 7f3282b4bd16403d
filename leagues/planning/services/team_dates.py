"""A team's own calendar: when it can host, and when it cannot play."""

from calendar import Calendar
from collections.abc import Set
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Max
from django.urls import reverse
from django.utils import timezone

from canonniers_site.accounts.models import User
from canonniers_site.notifications.models import Kind
from canonniers_site.notifications.services import notify
from leagues.common.homes import homes_of
from leagues.common.locks import changing
from leagues.common.permissions import may_manage, may_organise
from leagues.models import Competition, Entry, TeamDates

USUAL_SEASON, LONGEST_SHOWN = timedelta(weeks=44), timedelta(weeks=104)


class Day(NamedTuple):
    date: date
    mark: str
    """One of hosts, cannot and closed, or nothing."""
    closed_for: str


def season_of(competition: Competition) -> tuple[date, date]:
    first = max(competition.first_date, timezone.localdate(timezone=competition.zone))
    last_match = competition.fixtures.aggregate(at=Max("starts_at"))["at"]
    last = competition.last_date or competition.first_date + USUAL_SEASON
    last = max(last, first + timedelta(weeks=8), last_match.date() if last_match else last)
    return first, min(last, first + LONGEST_SHOWN)


def marks_of(entry: Entry) -> tuple[Set[date], Set[date]]:
    """The days of its season on which it hosts, and those on which it cannot play."""
    home, (first, last) = homes_of([entry.pk])[entry.pk], season_of(entry.competition)
    cannot = {day for day in home.cannot if first <= day <= last}
    return home.hosts(entry.competition, first, last) - cannot, cannot


def months_of(entry: Entry, hosts: Set[date], cannot: Set[date]) -> dict[date, list[Day | None]]:
    (first, last), closed = season_of(entry.competition), entry.competition.closed_days()

    def day(each: date) -> Day:
        mark = "cannot" if each in cannot else "hosts" if each in hosts else ""
        return Day(each, "closed" if each in closed else mark, closed.get(each, ""))

    starts = {(first + timedelta(days=n)).replace(day=1) for n in range((last - first).days + 1)}
    return {
        start: [
            day(each) if each.month == start.month and first <= each <= last else None
            for week in Calendar().monthdatescalendar(start.year, start.month)
            if week[-1] >= first and week[0] <= last
            for each in week
        ]
        for start in sorted(starts)
    }


def save(dates: TeamDates, by: User, hosts: Set[date], cannot: Set[date]) -> None:
    """Only what differs from the home evenings is kept, so that those can change."""
    entry, competition = dates.entry, dates.entry.competition
    may_manage.require(by, entry)
    with changing(competition):
        first, last = season_of(competition)
        evenings = homes_of([entry.pk])[entry.pk].evenings(competition, first, last)
        marked = {
            "also_hosts": hosts - evenings - cannot,
            "does_not_host": evenings - hosts - cannot,
            "cannot": cannot,
        }
        stored = {
            name: sorted(day.isoformat() for day in days if first <= day <= last)
            for name, days in marked.items()
        }
        own = {"weekday": dates.weekday, "time": dates.time, "room": dates.room}
        TeamDates.objects.update_or_create(entry=entry, defaults=stored | own)


def ask_the_captains(competition: Competition, by: User) -> int:
    """Those who have not answered, once a day at most. Gives how many teams they are."""
    may_organise.require(by, competition)
    silent = competition.entries.active().filter(kind=Entry.Kind.REGISTERED, dates=None)
    for entry in silent.select_related("club"):
        notify(
            entry.managers() - {by.pk},
            Kind.TIMES,
            "dates_wanted",
            occasion=f"{entry.pk}:{timezone.localdate(timezone=competition.zone)}",
            url=reverse("leagues:team_dates", args=[competition.slug, entry.pk]),
            heading=competition.name,
            club=entry,
        )
    return silent.count()
