from typing import Any

from django.core.management import CommandError, CommandParser

from canonniers_site.core.commands import Command as BaseCommand
from leagues.management import printing
from leagues.models import Competition
from leagues.stages.formats import Format
from leagues.standings import standings


class Command(BaseCommand):
    help = "Print a competition's table."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--format", choices=printing.FORMATS, default="table")

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        competition = Competition.objects.filter(slug=slug).first()
        if competition is None:
            raise CommandError(f"There is no competition “{slug}”.")
        if not Format(competition).has_standings:
            raise CommandError(f"“{slug}” is a knock-out cup, which has a bracket and no table.")
        self.stdout.write(printing.render(standings.compute(competition), options["format"]))
