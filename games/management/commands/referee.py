import io
import json
import sys
from pathlib import Path
from random import Random
from typing import Any, cast

from django.core.management import CommandError, CommandParser

from canonniers_site.core.commands import Command as BaseCommand
from games.bots import LEVELS, next_action
from games.engine.match import Match
from games.engine.record import IllegalRecordError, MalformedRecordError, Record
from games.management.records import read_records
from games.wording.refusals import explain


class Command(BaseCommand):
    help = "Replay match records, and print for each one the state that it reaches."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", default="-", help="JSON or JSON Lines (or stdin)")
        parser.add_argument("--advise", choices=LEVELS, help="add this bot's next action")
        parser.add_argument("--seed", type=int, default=0, help="for the bot's advice")

    def handle(self, *args: Any, file: str, advise: str | None, seed: int, **options: Any) -> None:
        all_good = True
        for data in read_records(_open(file)):
            report = _report(data, advise, seed)
            all_good &= "error" not in report
            self.stdout.write(json.dumps(report))
            self.stdout.flush()
        if not all_good:
            sys.exit(1)


def _open(file: str) -> io.BufferedReader:
    if file == "-":
        return cast(io.BufferedReader, sys.stdin.buffer)
    try:
        return Path(file).open("rb")
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None


def _report(data: object, level: str | None, seed: int) -> dict[str, Any]:
    try:
        if isinstance(data, MalformedRecordError):
            raise data
        match = Record.from_json(data).replay()
    except MalformedRecordError as error:
        return {"error": str(error), "at": None}
    except IllegalRecordError as error:
        why = explain(error.action, error.refusal)
        return {"error": why, "at": error.at, "code": error.refusal}
    report = _state(match)
    if level:
        report["advice"] = None if match.over else next_action(match, level, Random(seed))
    return report


def _state(match: Match) -> dict[str, Any]:
    return {
        "over": match.over,
        "to_move": None if match.over else match.seat,
        "legal": sorted(match.legal),
        "ball": match.ball or "centre",
        "score": match.score,
        "goal_piles": [{"seat": pile.seat, "cards": len(pile.cards)} for pile in match.goal_piles],
        "hands": [sorted(hand) for hand in match.hands],
        "stock": len(match.stock),
        "pile": len(match.pile),
        "discards": len(match.discards),
    }
