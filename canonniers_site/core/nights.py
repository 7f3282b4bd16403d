"""People's nights, and the time that is left when they are taken out. Every result is in UTC."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from typing import Self
from zoneinfo import ZoneInfo

NIGHTFALL, MORNING = time(22), time(8)
DAY = timedelta(days=1)
# Two zones always share four hours. Summer time can take two of them away.
LEAST_SHARED = timedelta(hours=3)


@dataclass(frozen=True)
class Night:
    """If it starts when it ends, there is none."""

    zone: ZoneInfo
    starts: time = NIGHTFALL
    ends: time = MORNING

    def holds(self, moment: datetime) -> bool:
        hour = moment.astimezone(self.zone).time()
        if self.starts <= self.ends:
            return self.starts <= hour < self.ends
        return hour >= self.starts or hour < self.ends

    def morning(self, moment: datetime) -> datetime:
        """By day, that is `moment` itself."""
        return self._next(self.ends, moment) if self.holds(moment) else moment.astimezone(UTC)

    def nightfall(self, moment: datetime) -> datetime:
        return self._next(self.starts, moment)

    def _next(self, hour: time, moment: datetime) -> datetime:
        today = moment.astimezone(self.zone).date()
        both = (datetime.combine(day, hour, self.zone) for day in (today, today + DAY))
        return next(each.astimezone(UTC) for each in both if each.astimezone(UTC) > moment)


@dataclass(frozen=True)
class Daytime:
    """The hours that are in none of these nights."""

    nights: tuple[Night, ...]

    @classmethod
    def shared_by(cls, zones: Iterable[str], on: datetime) -> Self:
        """A third zone that would leave next to no daytime is not counted."""
        shared = cls(())
        for zone in dict.fromkeys(zones):
            narrower = cls((*shared.nights, Night(ZoneInfo(zone))))
            if len(narrower.nights) < 3 or narrower.between(on, on + DAY) >= LEAST_SHARED:
                shared = narrower
        return shared

    def holds(self, moment: datetime) -> bool:
        return not any(night.holds(moment) for night in self.nights)

    def between(self, start: datetime, end: datetime) -> timedelta:
        return sum((until - since for since, until in self._spans(start, end)), timedelta())

    def after(self, moment: datetime, length: timedelta) -> datetime:
        """When so much daytime will have gone by."""
        spans = self._spans(moment, datetime.max.replace(tzinfo=UTC))
        while length > timedelta():
            since, until = next(spans)
            moment, length = min(since + length, until), length - (until - since)
        return moment.astimezone(UTC)

    def _spans(self, moment: datetime, end: datetime) -> Iterator[tuple[datetime, datetime]]:
        moment, end = moment.astimezone(UTC), end.astimezone(UTC)
        while moment < end:
            if self.holds(moment):
                until = min([end, *(night.nightfall(moment) for night in self.nights)])
                yield moment, until
                moment = until
            else:
                moment = max(night.morning(moment) for night in self.nights)
