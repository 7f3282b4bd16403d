"""When and where each team plays at home, and when it cannot play."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from leagues.models import Competition, Entry, Fixture, Room, TeamDates


@dataclass(frozen=True)
class Home:
    weekday: int | None = None
    kick_off: time | None = None
    room: Room | None = None
    also_hosts: frozenset[date] = frozenset()
    does_not_host: frozenset[date] = frozenset()
    cannot: frozenset[date] = frozenset()
    answered_at: datetime | None = None

    def evenings(self, competition: Competition, first: date, last: date) -> set[date]:
        """With no evening of its own, the competition's."""
        usual = (
            competition.first_date.weekday() if competition.weekday is None else competition.weekday
        )
        weekday = usual if self.weekday is None else self.weekday
        start = first + timedelta(days=(weekday - first.weekday()) % 7)
        return {start + timedelta(weeks=n) for n in range((last - start).days // 7 + 1)}

    def hosts(self, competition: Competition, first: date, last: date) -> frozenset[date]:
        marked = {day for day in self.also_hosts if first <= day <= last}
        return frozenset((self.evenings(competition, first, last) | marked) - self.does_not_host)

    def time_on(self, day: date, competition: Competition) -> datetime:
        return datetime.combine(day, self.kick_off or competition.kick_off, competition.zone)


def homes_of(entries: Iterable[int]) -> dict[int, Home]:
    found = Entry.objects.filter(pk__in=list(entries)).select_related("club__room", "dates__room")
    return {entry.pk: _home_of(entry) for entry in found}


def _home_of(entry: Entry) -> Home:
    club = entry.club
    usual = Home(club.home_weekday, club.home_time, club.room) if club else Home()
    own: TeamDates | None = getattr(entry, "dates", None)
    if own is None:
        return usual
    return replace(
        usual,
        weekday=usual.weekday if own.weekday is None else own.weekday,
        kick_off=own.time or usual.kick_off,
        room=own.room or usual.room,
        also_hosts=frozenset(map(date.fromisoformat, own.also_hosts)),
        does_not_host=frozenset(map(date.fromisoformat, own.does_not_host)),
        cannot=frozenset(map(date.fromisoformat, own.cannot)),
        answered_at=own.answered_at,
    )


def rooms_of(fixtures: Iterable[Fixture]) -> dict[int, Room]:
    """By the fixture's id. Not for one that is over, since the club may have moved since."""
    hosted = [each for each in fixtures if each.needs_a_room and not each.result_id]
    homes = homes_of({each.home_id for each in hosted}) if hosted else {}
    return {each.pk: room for each in hosted if (room := homes[each.home_id].room)}


def room_of(fixture: Fixture) -> Room | None:
    return rooms_of([fixture]).get(fixture.pk)
