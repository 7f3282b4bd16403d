from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from canonniers_site import backups
from canonniers_site.core.commands import Command as BaseCommand


class Command(BaseCommand):
    help = "Save everything, uploads included, in one file. The site may keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            backups.back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(
            f"Saved {file}. It holds passwords' hashes and live decks: keep it private."
        )
