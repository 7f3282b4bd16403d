from typing import Any

from django.core.management import CommandParser

from canonniers_site.core.commands import Command as BaseCommand
from canonniers_site.core.commands import whole_number
from leagues.rules.round_robin import round_robin
from leagues.spreadsheets.writing import to_csv


class Command(BaseCommand):
    help = "Print the round robin that a competition would get, as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--teams", type=whole_number(2, 1024), required=True)
        parser.add_argument("--legs", type=whole_number(1, 4), default=1)

    def handle(self, *args: Any, teams: int, legs: int, **options: Any) -> None:
        rows = [
            (number, home + 1, away + 1)
            for number, pairs in enumerate(round_robin(teams, legs), 1)
            for home, away in pairs
        ]
        self.stdout.write(to_csv([("round", "home", "away"), *rows]))
