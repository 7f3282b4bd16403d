"""A round robin, as `plan_calendar` reads it."""

from collections.abc import Mapping, Sequence, Set
from datetime import date
from typing import NamedTuple

from leagues.rules.planning.problem import Match, Problem
from leagues.rules.round_robin import round_robin


class Team(NamedTuple):
    name: str
    hosts: Set[date]
    cannot: Set[date] = frozenset()
    room: str | None = None


def problem_of(
    teams: Sequence[Team], legs: int, days_apart: int, rooms: Mapping[str, int]
) -> Problem:
    """With an odd number of legs, the round robin says who is at home once more."""
    pairs = ((teams[h], teams[a]) for each in round_robin(len(teams), legs) for h, a in each)
    matches = [
        Match(
            home.name,
            away.name,
            home.hosts,
            series=frozenset((home.name, away.name)),
            days_apart=days_apart,
            home_cannot=home.cannot,
            away_cannot=away.cannot,
            room=home.room,
        )
        for home, away in pairs
    ]
    return Problem(matches, dict(rooms.items()))
