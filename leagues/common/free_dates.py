"""Putting fixtures to the planner, and finding a date for one by itself."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from functools import cache

from django.db.models import Max, Min, Q
from django.utils import timezone

from leagues.common.surroundings import Surroundings, day_of
from leagues.models import Competition, Fixture
from leagues.rules.planning.diary import Diary
from leagues.rules.planning.problem import MOST_DAYS, Booking, Match, Problem

DAY, WEEK = timedelta(days=1), timedelta(weeks=1)
SPARE_WEEKS = timedelta(weeks=4)
"""After the last round, for a season with no last date."""
USUAL_DAYS_APART = 28
TO_CATCH_UP = timedelta(weeks=8)


class Season:
    """The days open to one competition's fixtures."""

    def __init__(self, competition: Competition) -> None:
        self.competition, self.closed = competition, frozenset(competition.closed_days())
        # Nobody can be asked to play today.
        self.first = max(
            competition.first_date, timezone.localdate(timezone=competition.zone) + DAY
        )
        is_a_tie = Q(teams_left__isnull=False)
        ends = competition.rounds.aggregate(
            tables=Max("starts_at", filter=~is_a_tie), ties=Min("starts_at", filter=is_a_tie)
        )
        last_round = self._day(ends["tables"]) if ends["tables"] else self.first
        self.last = competition.last_date or max(last_round, self.first) + SPARE_WEEKS
        if ends["tables"] and ends["ties"]:
            self.last = min(self.last, self._day(ends["ties"]) - DAY)
        self.last = min(self.last, self.first + MOST_DAYS * DAY)
        self.days_apart = competition.days_between_meetings
        if self.days_apart is None:
            teams = competition.entries.active().filter(group=0).count()
            self.days_apart = min(USUAL_DAYS_APART, max(teams - 2, 0) * competition.days_between)

    def _day(self, moment: datetime) -> date:
        return timezone.localdate(moment, self.competition.zone)

    def day_of_round(self, fixture: Fixture) -> date:
        return self._day(fixture.round.starts_at or fixture.starts_at or timezone.now())

    def days_for(self, fixture: Fixture, *, keeps_weeks: bool) -> tuple[date, date]:
        """A tie stays in its round, since the next must wait for it."""
        if fixture.status == Fixture.Status.POSTPONED and not keeps_weeks:
            soon = max(
                self.first, self.day_of_round(fixture) if fixture.round.teams_left else date.min
            )
            is_late = fixture.round.teams_left or self.last < self.first + SPARE_WEEKS
            return self.first, soon + TO_CATCH_UP if is_late else self.last
        if not (keeps_weeks or fixture.round.teams_left):
            return self.first, self.last
        day = self.day_of_round(fixture)
        monday = day - day.weekday() * DAY
        last = monday + max(WEEK, self.competition.days_between * DAY) - DAY
        if fixture.round.teams_left:
            last = max(
                last, day + 6 * DAY, (day_of(fixture) if fixture.starts_at else day) + 6 * DAY
            )
        return max(monday, self.first), last


class Scheduling:
    """A problem whose matches are these fixtures, in the same order.

    Those of `published` competitions leave their days only if they must.
    """

    def __init__(
        self,
        fixtures: Sequence[Fixture],
        published: Collection[Competition] = (),
        *,
        keeps_weeks: bool = False,
    ) -> None:
        self.fixtures, self._season = fixtures, cache(Season)
        spans = [self._season(f.competition).days_for(f, keeps_weeks=keeps_weeks) for f in fixtures]
        self._first, self._last = min(span[0] for span in spans), max(span[1] for span in spans)
        self._last = min(self._last, self._first + MOST_DAYS * DAY)
        apart = (
            max(self._season(each.competition).days_apart or 0 for each in fixtures) * DAY + WEEK
        )
        since, until = (
            timezone.make_aware(datetime.combine(day, time()))
            for day in (self._first - apart, self._last + apart)
        )
        self.around = around = Surroundings(fixtures, since, until)
        self._hosts = cache(self._hosts_of)
        rooms = {around.room(each) for each in fixtures}
        self.problem = Problem(
            [
                self._match(f, span, f.competition in published)
                for f, span in zip(fixtures, spans, strict=True)
            ],
            rooms={room.pk: room.matches_a_night for room in rooms if room},
            bookings=list(map(self._booking, around.others)),
            sharing_players=dict(around.sharing_players().items()),
        )

    def _hosts_of(self, team: int, competition: Competition) -> frozenset[date]:
        return self.around.home(team).hosts(competition, self._first, self._last)

    def _match(self, fixture: Fixture, within: tuple[date, date], is_published: bool) -> Match:
        around, season = self.around, self._season(fixture.competition)
        stays = (
            is_published and fixture.status == Fixture.Status.SCHEDULED and bool(fixture.starts_at)
        )
        room = around.room(fixture)
        return Match(
            around.identity(fixture.home_id),
            around.identity(fixture.away_id),
            self._hosts(fixture.home_id, fixture.competition),
            series=_series(fixture),
            days_apart=0 if fixture.round.teams_left else season.days_apart or 0,
            home_cannot=around.home(fixture.home_id).cannot,
            away_cannot=around.home(fixture.away_id).cannot,
            closed=season.closed,
            room=room and room.pk,
            within=within,
            near=day_of(fixture) if stays else season.day_of_round(fixture),
            is_published=stays,
        )

    def _booking(self, fixture: Fixture) -> Booking:
        teams = tuple(map(self.around.identity, (fixture.home_id, fixture.away_id)))
        room = self.around.room(fixture)
        return Booking(day_of(fixture), teams, room and room.pk, _series(fixture))

    def time_of(self, fixture: Fixture, day: date) -> datetime:
        return self.around.home(fixture.home_id).time_on(day, fixture.competition)


def _series(fixture: Fixture) -> object:
    return fixture.round.teams_left, frozenset((fixture.home_id, fixture.away_id))


def best_times(fixture: Fixture, most: int) -> list[datetime]:
    """With every other fixture left where it is. A postponed one is not offered its own day."""
    scheduling = Scheduling([fixture])
    (match,) = scheduling.problem.matches
    if fixture.status == Fixture.Status.POSTPONED and fixture.starts_at:
        match = replace(match, hosts=match.hosts - {day_of(fixture)}, near=day_of(fixture))
    days = Diary(scheduling.problem).best_dates(match)[:most]
    return [scheduling.time_of(fixture, day) for day in days]


def give_own_date(fixture: Fixture) -> None:
    """For a new fixture of a planned competition: in its round, or near it, or else postponed."""
    if fixture.is_over_days or not fixture.competition.is_planned:
        return
    if not (times := best_times(fixture, 1)):
        fixture.status, fixture.due_at = Fixture.Status.POSTPONED, None
        times = best_times(fixture, 1)
    if times:
        fixture.move_within_plan(times[0], fixture.competition.calendar)
