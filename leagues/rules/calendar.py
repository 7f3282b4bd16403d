from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo


@dataclass(frozen=True)
class Calendar:
    first_date: date
    kick_off: time
    zone: ZoneInfo
    weekday: int | None = None
    days_between: int = 7
    """0 puts every round on the first day, one match's length apart."""
    skipped: Collection[date] = ()
    match_length: timedelta = timedelta(hours=1)
    days_to_play: int | None = None

    def kick_offs(self) -> Iterator[datetime]:
        """Each round's time. Days are counted on the local clock, so summer time moves nothing."""
        day = self.first_date
        if self.weekday is not None:
            day += timedelta(days=(self.weekday - day.weekday()) % 7)
        moment = datetime.combine(day, self.kick_off, self.zone)
        while True:
            if moment.date() not in self.skipped:
                yield moment
            moment += timedelta(days=self.days_between) or self.match_length

    def deadline(self, kick_off: datetime) -> datetime:
        """By default a round may be played until the end of the day before the next one."""
        days = max(self.days_between - 1, 0) if self.days_to_play is None else self.days_to_play
        local = kick_off.astimezone(self.zone)
        end_of_day = datetime.combine(local.date() + timedelta(days=days), time(23, 59), self.zone)
        return max(end_of_day, kick_off + self.match_length)
