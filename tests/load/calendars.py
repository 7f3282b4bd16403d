"""The planner on real divisions: `.venv/bin/python -m tests.load.calendars --help`."""

import json
import resource
import subprocess
import sys
import time
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path

from leagues.rules.planning import search
from leagues.rules.planning.diary import Diary, breaks_a_rule
from leagues.rules.planning.problem import Problem
from tests.support.planning import check_plan, problem_in
from tests.support.servers import ROOT


def each_alone(files, seconds, seed):
    """Through the command, whose start counts, and checked by code that shares none with it."""
    totals = [0, 0, 0, 0]
    print(f"{'division':12} left out   best   cost   best  seconds")
    for path in files:
        command = [sys.executable, ROOT / "manage.py", "plan_calendar", path]
        began = time.monotonic()
        printed = subprocess.check_output([*command, f"--seconds={seconds}", f"--seed={seed}"])
        took, division = time.monotonic() - began, json.loads(path.read_text())
        left_out, cost = check_plan(division, json.loads(printed))
        row = left_out, division["best_known"]["unplaced"], cost, division["best_known"]["cost"]
        totals = [sum(pair) for pair in zip(totals, row, strict=True)]
        print("{:12} {:8} {:6} {:6} {:6} {:8.1f}".format(path.stem, *row, took), flush=True)
    print("{:12} {:8} {:6} {:6} {:6}".format("in all", *totals))


def five_together(files, seconds, seed):
    """Five divisions of 14. Each room is shared by a team of each, and holds two matches a day."""
    divisions = [json.loads(path.read_text()) for path in files]
    matches = []
    for number, division in enumerate([d for d in divisions if len(d["teams"]) == 14][:5]):
        for place, team in enumerate(division["teams"]):
            team |= {"name": f"{number} {team['name']}", "room": f"Room {place}"}
        matches += problem_in(division).matches
    problem = replace(Problem(matches), rooms={match.room: 2 for match in matches})
    began = time.monotonic()
    dates = search.plan(problem, seconds, seed)
    took, memory = time.monotonic() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    assert not breaks_a_rule(problem, dates)
    print(
        f"{len(matches)} matches, {dates.count(None)} left out, cost {Diary(problem, dates).cost}"
    )
    print(f"{took:.1f} s, {memory // 1024} MB")


if __name__ == "__main__":
    parser = ArgumentParser(description="Files as plan_calendar reads them, with `best_known`.")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--seconds", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--together", action="store_true", help="five that share rooms")
    given = parser.parse_args()
    (five_together if given.together else each_alone)(given.files, given.seconds, given.seed)
