from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from canonniers_site.backups.archive import BackupError
from canonniers_site.backups.saving import back_up
from canonniers_site.core.commands import Command as BaseCommand


class Command(BaseCommand):
    help = "Save everything, uploads included, in one file. The site may keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            lost = back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        except BackupError as error:
            raise CommandError(error) from None
        for name in lost:
            self.stderr.write(f"The upload {name} is missing from the data folder.")
        self.stdout.write(
            f"Saved {file}. It holds passwords' hashes and live decks: keep it private."
        )
