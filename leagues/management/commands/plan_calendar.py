import json
import time
from argparse import ArgumentTypeError
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from canonniers_site import STARTED_AT
from canonniers_site.core.commands import Command as BaseCommand
from canonniers_site.core.commands import whole_number
from leagues.management import division_files
from leagues.rules.planning import search
from leagues.rules.planning.diary import Diary
from leagues.wording.planning import why_left_out

LONGEST_SECONDS = 24 * 3600
TO_FINISH_SECONDS = 0.7


def duration(text: str) -> float:
    try:
        if 0 < float(text) <= LONGEST_SECONDS:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"must be a number above 0, and {LONGEST_SECONDS} at most")


class Command(BaseCommand):
    help = "Give every match of a round robin a date that its teams and rooms can manage."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--seconds", type=duration, default=10)
        parser.add_argument("--seed", type=whole_number(0, 2**63), default=0)

    def handle(self, *args: Any, file: Path, seconds: float, seed: int, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                data = opened.read(division_files.LARGEST_MB * 1024 * 1024 + 1)
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
        problem = division_files.read(data)
        spare = STARTED_AT + seconds - TO_FINISH_SECONDS - time.monotonic()
        dates = search.plan(problem, max(spare, seconds / 10), seed)
        diary, planned = Diary(problem, dates), list(zip(problem.matches, dates, strict=True))
        fixtures = [
            {"home": match.home, "away": match.away, "date": day.isoformat()}
            for match, day in sorted(planned, key=lambda each: each[1] or date.max)
            if day
        ]
        unplaced = [
            {
                "home": m.home,
                "away": m.away,
                "why": why_left_out(diary.explain(m), m.home, m.away, str),
            }
            for m, day in planned
            if day is None
        ]
        self.stdout.write(
            json.dumps({"fixtures": fixtures, "unplaced": unplaced, "cost": diary.cost})
        )
