"""Naming what is booked twice. Draws, plans, moves, offers and imports all ask here first."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import copy
from datetime import date, datetime, timedelta

from django.utils.html import strip_tags
from django.utils.translation import gettext as _

from canonniers_site.core import tags
from leagues.common.surroundings import Surroundings, day_of, person_of
from leagues.models import Attendance, Fixture, Member, Side

MOST_CHECKED = 2000
DAY = timedelta(days=1)


def clashes(fixtures: Sequence[Fixture], own_teams: Collection[int] = ()) -> list[list[str]]:
    """In words, for each fixture at its `starts_at`, which need not be saved yet.

    Who has said that they cannot play counts only for `own_teams`, or the words would tell.
    No other fixture is named, as it may be in an unlisted competition.
    """
    timed = [each for each in fixtures if each.starts_at and not each.is_over_days][:MOST_CHECKED]
    times = [each.starts_at for each in timed if each.starts_at]
    if not times:
        return [[] for _each in fixtures]
    around = Surroundings([*fixtures[:MOST_CHECKED], *timed], min(times) - DAY, max(times) + DAY)
    bookings = _Bookings(around, timed, own_teams)
    found = {id(each): list(bookings.clashes_of(each)) for each in timed}
    return [found.get(id(each), []) for each in fixtures]


def clashes_at(
    fixture: Fixture, starts_at: datetime, venue: str = "", own_teams: Collection[int] = ()
) -> list[str]:
    moved = copy(fixture)
    moved.starts_at, moved.time_known, moved.venue = starts_at, True, venue or fixture.venue
    return clashes([moved], own_teams)[0]


def warnings(fixtures: Sequence[Fixture]) -> list[str]:
    pairs = zip(fixtures, clashes(fixtures), strict=True)
    return [
        f"{fixture}, {strip_tags(tags.day(day_of(fixture)))}. {' '.join(words)}"
        for fixture, words in pairs
        if words
    ]


def expected(answers: Mapping[Member, Attendance], seats: int) -> list[Member]:
    """A side's full line-up if it has one, or else all who have not cried off."""
    picked = [member for member, answer in answers.items() if answer.picked]
    willing = [member for member, answer in answers.items() if answer.available is not False]
    return picked if len(picked) == seats else willing


class _Bookings:
    def __init__(
        self, around: Surroundings, fixtures: list[Fixture], own_teams: Collection[int]
    ) -> None:
        self.around, everything = around, [*fixtures, *around.others]
        own = {person for team in own_teams for person in around.people(team)}
        saved = Attendance.objects.filter(fixture__in=[each.pk for each in everything if each.pk])
        self.answers = {
            (each.fixture_id, each.member_id): each
            for each in saved.select_related("member")
            if each.picked or person_of(each.member) in own
        }
        # By what two fixtures must share in order to clash, so that not every pair is compared.
        self.index = defaultdict[tuple[date, object], list[Fixture]](list)
        for fixture in everything:
            for key in self._keys(fixture):
                self.index[day_of(fixture), key].append(fixture)

    def _keys(self, fixture: Fixture) -> set[object]:
        around, teams = self.around, {fixture.home_id, fixture.away_id} & self.around.teams.keys()
        clubs = {("club", around.teams[team].club_id or -team) for team in teams}
        people = {person for team in teams for person in around.people(team)}
        return {*clubs, *people, *filter(None, [around.room(fixture)])}

    def _at_the_same_time(self, fixture: Fixture) -> list[Fixture]:
        days, keys = [day_of(fixture) + step * DAY for step in (-1, 0, 1)], self._keys(fixture)
        near = {
            id(each): each for day in days for k in keys for each in self.index.get((day, k), ())
        }
        return [
            each
            for each in near.values()
            if each is not fixture and not each.result_id and _overlap(fixture, each)
        ]

    def _expected(self, fixture: Fixture, team: int) -> list[Member]:
        answers = {
            member: self.answers.get((fixture.pk, member.pk)) or Attendance()
            for member in self.around.rosters[team]
        }
        return expected(answers, fixture.seats_a_side)

    def clashes_of(self, fixture: Fixture) -> Iterator[str]:
        around, day = self.around, day_of(fixture)
        rivals = [(f, t) for f in self._at_the_same_time(fixture) for t in (f.home_id, f.away_id)]
        taken = {person_of(each) for other, team in rivals for each in self._expected(other, team)}
        for team in map(fixture.team, Side):
            wanted = [each for each in self._expected(fixture, team.pk) if person_of(each) in taken]
            if any(around.may_be_one(team.pk, other) for _fixture, other in rivals):
                yield _("%(team)s has another match at that time.") % {"team": team}
            elif wanted:
                names = ", ".join(map(str, wanted))
                yield _("Expected at another match at that time: %(names)s.") % {"names": names}
            if day in around.home(team.pk).cannot:
                yield _("%(team)s cannot play that day.") % {"team": team}
        if (room := around.room(fixture)) and len(self.index[day, room]) > room.matches_a_night:
            yield _("%(room)s is full that day.") % {"room": room.name}
        if period := around.closed_days(fixture.competition).get(day):
            yield _("That day is in a closed period: %(period)s.") % {"period": period}


def _overlap(one: Fixture, other: Fixture) -> bool:
    assert one.starts_at
    assert other.starts_at
    if not (one.time_known and other.time_known):
        return day_of(one) == day_of(other)
    first, second = (one, other) if one.starts_at <= other.starts_at else (other, one)
    return abs(one.starts_at - other.starts_at) < first.competition.match_length or first is second
