"""The rules, one match and one day at a time: what stands in the way, and what a day costs."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from datetime import date, timedelta
from enum import StrEnum, auto
from itertools import pairwise
from typing import NamedTuple

from leagues.rules.planning.problem import PENALTY, REACH, Booking, Dates, Match, Problem

FURTHEST_EXTRA_DATE = timedelta(weeks=4)
"""Beyond the dates that the teams have given."""


class Obstacle(StrEnum):
    NOT_OFFERED = auto()
    OUTSIDE = auto()
    CLOSED = auto()
    HOME_CANNOT = auto()
    AWAY_CANNOT = auto()
    HOME_BUSY = auto()
    AWAY_BUSY = auto()
    SHARED_PLAYERS = auto()
    ROOM_FULL = auto()
    OTHER_MEETING = auto()


class Explanation(NamedTuple):
    obstacles: dict[Obstacle, int]
    """How many of the home team's dates each rules out."""
    extra_date: date | None
    """One more on which the home team could host, and which would do."""
    would_do_if_away_could: date | None


class Diary:
    """What is booked and planned so far."""

    def __init__(self, problem: Problem, dates: Dates = ()) -> None:
        self.problem = problem
        self._teams = defaultdict[Hashable, set[int]](set)
        self._series = defaultdict[Hashable, set[int]](set)
        self._rooms = Counter[tuple[Hashable, date]]()
        for booking in problem.bookings:
            self._book(booking)
        for match, day in zip(problem.matches, dates, strict=False):
            if day:
                self.add(match, day)

    def add(self, match: Match, day: date) -> None:
        self._book(Booking(day, (match.home, match.away), match.room, match.series))

    def _book(self, booking: Booking) -> None:
        for team in booking.teams:
            self._teams[team].add(booking.day.toordinal())
        self._series[booking.series].add(booking.day.toordinal())
        self._rooms[booking.room, booking.day] += 1

    def obstacles(self, match: Match, day: date) -> list[Obstacle]:
        problem, number, room = self.problem, day.toordinal(), match.room
        kin = (
            each for t in (match.home, match.away) for each in problem.sharing_players.get(t, ())
        )
        met = self._series[match.series]
        found = {
            Obstacle.NOT_OFFERED: day not in match.hosts,
            Obstacle.OUTSIDE: match.within and not match.within[0] <= day <= match.within[1],
            Obstacle.CLOSED: day in match.closed,
            Obstacle.HOME_CANNOT: day in match.home_cannot,
            Obstacle.AWAY_CANNOT: day in match.away_cannot,
            Obstacle.HOME_BUSY: self._is_busy(match.home, number),
            Obstacle.AWAY_BUSY: self._is_busy(match.away, number),
            Obstacle.SHARED_PLAYERS: any(number in self._teams[team] for team in kin),
            Obstacle.ROOM_FULL: room is not None
            and self._rooms[room, day] >= problem.rooms.get(room, 1),
            Obstacle.OTHER_MEETING: any(abs(number - each) < match.days_apart for each in met),
        }
        return [obstacle for obstacle, stands in found.items() if stands]

    def _around(self, team: Hashable, number: int) -> list[int]:
        return [gap for gap in range(-REACH, REACH + 1) if number + gap in self._teams[team]]

    def _is_busy(self, team: Hashable, number: int) -> bool:
        return is_too_crowded(self._around(team, number))

    def cost_of(self, match: Match, day: date) -> int:
        near = (self._around(team, day.toordinal()) for team in (match.home, match.away))
        return sum(PENALTY.get(abs(gap), 0) for gaps in near for gap in gaps)

    @property
    def cost(self) -> int:
        gaps = (b - a for days in self._teams.values() for a, b in pairwise(sorted(days)))
        return sum(PENALTY.get(gap, 0) for gap in gaps)

    def best_dates(self, match: Match) -> list[date]:
        """All that would do: those that crowd its teams least, and then the nearest."""
        return self._best_first(match, [d for d in match.hosts if not self.obstacles(match, d)])

    def _best_first(self, match: Match, days: list[date]) -> list[date]:
        usual = Counter(day.weekday() for day in match.hosts)

        def rank(day: date) -> tuple[object, ...]:
            is_unusual = day not in match.hosts and -usual[day.weekday()]
            return self.cost_of(match, day), is_unusual, abs(day - (match.near or day)), day

        return sorted(days, key=rank)

    def explain(self, match: Match) -> Explanation:
        """For a match that is left out."""
        found = {day: self.obstacles(match, day) for day in sorted(match.hosts)}
        counted = [each for each in found.values() if each and Obstacle.OUTSIDE not in each]
        but_for_away = [day for day, each in found.items() if each == [Obstacle.AWAY_CANNOT]]
        return Explanation(
            dict(Counter(each[0] for each in counted).most_common()),
            self._extra_date(match),
            next(iter(self._best_first(match, but_for_away)), None),
        )

    def _extra_date(self, match: Match) -> date | None:
        """Within the season if there is one, or else soon after it."""
        given = match.within or [d for each in self.problem.matches[:500] for d in each.hosts]
        if not given:
            return None
        first, last = min(given), max(given)
        spans = [(first, last)] + ([] if match.within else [(last, last + FURTHEST_EXTRA_DATE)])
        for start, end in spans:
            days = (start + timedelta(days=n) for n in range((end - start).days + 1))
            if free := [d for d in days if self.obstacles(match, d) == [Obstacle.NOT_OFFERED]]:
                return self._best_first(match, free)[0]
        return None


def is_too_crowded(gaps: list[int]) -> bool:
    """Whether a team can have no match on a day, given how far from it its others are."""
    days = sorted([*gaps, 0])
    threes = zip(days, days[2:], strict=False)
    return 0 in gaps or any(a <= 0 <= c and c - a <= REACH for a, c in threes)


def breaks_a_rule(problem: Problem, dates: Dates) -> bool:
    diary = Diary(problem)
    for match, day in zip(problem.matches, dates, strict=True):
        if day and diary.obstacles(match, day):
            return True
        if day:
            diary.add(match, day)
    return False


def with_what_still_fits(problem: Problem, dates: Dates) -> Dates:
    """So that a search that was cut short leaves out nothing for no reason."""
    diary, filled = Diary(problem, dates), list(dates)
    for number, match in enumerate(problem.matches):
        if dates[number] is None and (free := diary.best_dates(match)):
            diary.add(match, free[0])
            filled[number] = free[0]
    return filled
