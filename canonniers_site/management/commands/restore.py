from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from canonniers_site.backups.archive import BackupError
from canonniers_site.backups.restoring import restore
from canonniers_site.core.commands import Command as BaseCommand


class Command(BaseCommand):
    help = "Load a backup into a site that holds no data yet."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            restore(file)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from None
        except BackupError as error:
            raise CommandError(error) from None
        self.stdout.write(f"Restored {file}.")
