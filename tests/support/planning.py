"""Checking a plan from the rules as they are written, with none of the planner's code."""

from collections import Counter, defaultdict
from datetime import date
from itertools import combinations, pairwise

from leagues.rules.planning.division import Team, problem_of


def problem_in(division):
    def dates(team, key):
        return frozenset(map(date.fromisoformat, team.get(key, ())))

    teams = [
        Team(each["name"], dates(each, "hosts"), dates(each, "cannot"), each.get("room"))
        for each in division["teams"]
    ]
    rules = division.get("legs", 2), division.get("days_between_meetings", 0)
    return problem_of(teams, *rules, division.get("rooms", {}))


def check_plan(division, plan):
    """Gives the matches left out, and the cost."""
    teams, legs = {each["name"]: each for each in division["teams"]}, division.get("legs", 2)
    listed = Counter((each["home"], each["away"]) for each in plan["fixtures"] + plan["unplaced"])
    for one, other in combinations(teams, 2):
        assert sorted([listed[one, other], listed[other, one]]) == [legs // 2, (legs + 1) // 2]
    days, meetings, rooms = defaultdict(list), defaultdict(list), Counter()
    for fixture in plan["fixtures"]:
        home, away, day = teams[fixture["home"]], teams[fixture["away"]], fixture["date"]
        assert day in home["hosts"]
        assert day not in home.get("cannot", []) + away.get("cannot", [])
        number = date.fromisoformat(day).toordinal()
        days[home["name"]].append(number)
        days[away["name"]].append(number)
        meetings[frozenset((home["name"], away["name"]))].append(number)
        rooms[home.get("room"), day] += 1
    for (room, _day), held in rooms.items():
        assert room is None or held <= division.get("rooms", {}).get(room, 1)
    for met in meetings.values():
        assert all(
            b - a >= division.get("days_between_meetings", 0) for a, b in pairwise(sorted(met))
        )
    cost = 0
    for played in map(sorted, days.values()):
        assert len(set(played)) == len(played)
        assert all(third - first >= 4 for first, third in zip(played, played[2:], strict=False))
        cost += sum({1: 10, 2: 3, 3: 1}.get(b - a, 0) for a, b in pairwise(played))
    assert plan["cost"] == cost
    assert all(each["why"] for each in plan["unplaced"])
    return len(plan["unplaced"]), cost
