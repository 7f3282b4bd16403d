"""What is to be planned. Teams, rooms and series are whatever keys the caller likes."""

from collections.abc import Hashable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from datetime import date

MOST_MATCHES = 5000
MOST_DAYS = 3 * 366
REACH = 3
"""A team plays twice at most in a day and the `REACH` days that follow."""
PENALTY = {1: 10, 2: 3, 3: 1}
"""For a team's next match being so many days later."""

Dates = Sequence[date | None]
"""For each match in order. None leaves it out."""


@dataclass(frozen=True)
class Match:
    home: Hashable
    away: Hashable
    hosts: Set[date]
    """When the home team can host."""
    series: Hashable
    """What it shares with the other meetings of its two teams."""
    days_apart: int = 0
    home_cannot: Set[date] = frozenset()
    away_cannot: Set[date] = frozenset()
    closed: Set[date] = frozenset()
    room: Hashable = None
    within: tuple[date, date] | None = None
    near: date | None = None
    """Where it goes if all else is equal."""
    is_published: bool = False
    """For the day `near`, which it then leaves only to let another match in."""


@dataclass(frozen=True)
class Booking:
    """A match that is not to be moved."""

    day: date
    teams: tuple[Hashable, ...]
    room: Hashable = None
    series: Hashable = None


@dataclass(frozen=True)
class Problem:
    matches: Sequence[Match]
    rooms: Mapping[Hashable, int] = field(default_factory=dict)
    """How many matches each holds in a day, if not one."""
    bookings: Sequence[Booking] = ()
    sharing_players: Mapping[Hashable, Set[Hashable]] = field(default_factory=dict)
    """For a team, the others that cannot play on the same day. It goes both ways."""
