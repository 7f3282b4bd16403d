"""A plan as it is stored: one line for each fixture."""

from datetime import date, datetime
from typing import Any, NamedTuple, Self

from leagues.models import CalendarPlan, Fixture
from leagues.rules.planning.diary import Explanation, Obstacle


class Line(NamedTuple):
    competition: int
    round: int
    teams_left: int | None
    home: int
    away: int
    venue: str
    fixture: int | None
    """None where the competition is still to be drawn."""
    was: datetime | None
    starts_at: datetime | None
    why: Explanation | None
    """It is left out."""

    @property
    def key(self) -> tuple[int, int, int]:
        return self.round, self.home, self.away

    def to_json(self) -> dict[str, Any]:
        why = self.why and [self.why.obstacles, *map(_iso, self.why[1:])]
        return self._asdict() | {
            "was": _iso(self.was),
            "starts_at": _iso(self.starts_at),
            "why": why,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        times = {k: stored[k] and datetime.fromisoformat(stored[k]) for k in ("was", "starts_at")}
        why = None
        if stored["why"]:
            counts, *days = stored["why"]
            obstacles = {
                Obstacle(name): counts[name] for name in sorted(counts, key=counts.get)[::-1]
            }
            why = Explanation(obstacles, *(day and date.fromisoformat(day) for day in days))
        fields: dict[str, Any] = stored | times | {"why": why}
        return cls(**fields)


def _iso(moment: Any) -> str | None:
    return moment.isoformat() if moment else None


def key_of(fixture: Fixture) -> tuple[int, int, int]:
    return fixture.round.number, fixture.home_id, fixture.away_id


def present_time(fixture: Fixture) -> datetime | None:
    return None if fixture.status == Fixture.Status.POSTPONED else fixture.starts_at


def lines_of(plan: CalendarPlan) -> list[Line]:
    return list(map(Line.from_json, plan.lines))
