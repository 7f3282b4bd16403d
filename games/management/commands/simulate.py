import json
import time
from random import Random
from typing import Any

from django.core.management import CommandError, CommandParser

from canonniers_site.core.commands import Command as BaseCommand
from canonniers_site.core.commands import whole_number
from games.bots import BOTS
from games.bots.arena import simulate
from games.engine.cards import TABLE_SIZES, Team


class Command(BaseCommand):
    help = "Play bots against each other, and count the results."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--matches", type=whole_number(1, 10_000_000), required=True)
        parser.add_argument("--seats", type=int, choices=TABLE_SIZES, default=4)
        parser.add_argument("--blanc", choices=list(BOTS), default="club")
        parser.add_argument("--vert", choices=list(BOTS), default="club")
        parser.add_argument("--seed", type=int)
        parser.add_argument("--mirror", action="store_true", help="play each deal from both sides")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *args: Any, matches: int, seats: int, as_json: bool, **options: Any) -> None:
        if options["mirror"] and matches % 2:
            raise CommandError("--mirror plays each deal twice, so --matches must be even.")
        levels = {team: options[team] for team in Team}
        started = time.process_time()
        tally = simulate(matches, seats, levels, Random(options["seed"]), mirror=options["mirror"])
        seconds = time.process_time() - started
        report = {
            "matches": matches,
            "blanc_wins": tally.blanc_wins,
            "vert_wins": tally.vert_wins,
            "draws": tally.draws,
            "blanc_share": round((tally.blanc_wins + tally.draws / 2) / matches, 4),
            "blanc_share_95": [round(bound, 4) for bound in tally.share_interval()],
            "blanc_median_ms": round(tally.median_thinking(), 2),
            "goals_per_match": round(tally.goals / matches, 3),
            "matches_per_second": round(matches / seconds, 2),
        }
        if as_json:
            self.stdout.write(json.dumps(report))
        else:
            for name, value in report.items():
                self.stdout.write(f"{name.replace('_', ' '):20}{value}")
