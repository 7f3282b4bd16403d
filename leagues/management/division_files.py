"""Reading the JSON that `plan_calendar` is given."""

import json
import re
from collections import Counter
from datetime import date
from typing import Any

from django.core.management.base import CommandError

from leagues.rules.planning.division import Team, problem_of
from leagues.rules.planning.problem import MOST_DAYS, MOST_MATCHES, Problem
from leagues.spreadsheets.text import decoded

LARGEST_MB = 5
MOST_LEGS, MOST_DAYS_APART, MOST_IN_A_ROOM = 4, 366, 1000


def read(data: bytes) -> Problem:
    if len(data) > LARGEST_MB * 1024 * 1024:
        raise CommandError(f"The file is larger than the limit of {LARGEST_MB} MB.")
    try:
        division = json.loads(decoded(data))
    except (ValueError, RecursionError) as error:
        raise CommandError(f"The file is not JSON: {error}.") from None
    if not isinstance(division, dict) or not isinstance(division.get("teams"), list):
        raise CommandError('The file must hold an object whose "teams" is a list.')
    legs = _number(division.get("legs", 2), '"legs"', 1, MOST_LEGS)
    apart = division.get("days_between_meetings", 0)
    apart = _number(apart, '"days_between_meetings"', 0, MOST_DAYS_APART)
    count = len(division["teams"])
    if not 0 < legs * count * (count - 1) // 2 <= MOST_MATCHES:
        raise CommandError(
            f'"teams" must have two teams or more, and {MOST_MATCHES} matches at most.'
        )
    teams = [_team(each, number) for number, each in enumerate(division["teams"], 1)]
    for name, times in Counter(team.name for team in teams).items():
        if times > 1:
            raise CommandError(f'Team "{name}": another team has the same "name".')
    _refuse_a_long_season(teams)
    return problem_of(teams, legs, apart, _rooms(division.get("rooms") or {}))


def _number(value: Any, what: str, lowest: int, highest: int) -> int:
    if type(value) not in {int, float} or value not in range(lowest, highest + 1):
        raise CommandError(f"{what} must be a whole number from {lowest} to {highest}.")
    return int(value)


def _rooms(rooms: Any) -> dict[str, int]:
    if not isinstance(rooms, dict):
        raise CommandError('"rooms" must be an object, such as {"Salle du Parc": 2}.')
    return {
        name: _number(n, f'In "rooms", "{name}"', 0, MOST_IN_A_ROOM) for name, n in rooms.items()
    }


def _team(team: Any, number: int) -> Team:
    name = team.get("name") if isinstance(team, dict) else None
    if not isinstance(name, str) or not name.strip():
        raise CommandError(f'Team {number} must be an object whose "name" is a text.')
    if not isinstance(team.get("room"), str | None):
        raise CommandError(f'Team "{name}": "room" must be a text.')
    cannot = [] if team.get("cannot") is None else team["cannot"]
    hosts, cannot = _dates(team.get("hosts"), name, "hosts"), _dates(cannot, name, "cannot")
    return Team(name, hosts, cannot, team.get("room") or None)


def _dates(listed: Any, team: str, key: str) -> frozenset[date]:
    def one(text: Any) -> date:
        try:
            if re.fullmatch(r"(19|20|21)\d\d-\d\d-\d\d", text):
                return date.fromisoformat(text)
        except (TypeError, ValueError):
            pass
        shown = json.dumps(text, ensure_ascii=False)[:40]
        raise CommandError(f'Team "{team}": {shown} in "{key}" is not a date such as "2026-09-11".')

    if not isinstance(listed, list):
        raise CommandError(f'Team "{team}": "{key}" must be a list of dates.')
    return frozenset(map(one, listed))


def _refuse_a_long_season(teams: list[Team]) -> None:
    offers = sorted((day, team.name) for team in teams for day in team.hosts)
    if offers and (offers[-1][0] - offers[0][0]).days > MOST_DAYS:
        middle = offers[len(offers) // 2][0]
        day, name = max(offers[0], offers[-1], key=lambda offer: abs(offer[0] - middle))
        raise CommandError(
            f'Team "{name}": {day} in "hosts" makes the season longer than {MOST_DAYS} days.'
        )
