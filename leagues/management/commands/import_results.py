import re
import secrets
import sys
from argparse import ArgumentTypeError
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import transaction
from django.utils import timezone

from canonniers_site.accounts.models import User
from canonniers_site.core.commands import Command as BaseCommand
from leagues.management import printing
from leagues.models import Competition
from leagues.rules.tiebreaks import PRESETS
from leagues.services import imports, standings
from leagues.services.import_plan import Plan
from leagues.services.slugs import RESERVED
from leagues.spreadsheets.cells import LARGEST_FILE
from leagues.spreadsheets.reading import read_file

CHANGES_LISTED = 50


class Command(BaseCommand):
    help = "Read fixtures and results from a CSV or XLSX file, and print the resulting table."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="or - for standard input")
        parser.add_argument("--competition", metavar="SLUG", type=_slug)
        parser.add_argument("--dry-run", action="store_true", help="save nothing")
        parser.add_argument("--format", choices=printing.FORMATS, default="table")
        parser.add_argument("--points", type=_points, metavar="WIN,DRAW,LOSS")
        parser.add_argument("--tiebreak", choices=list(PRESETS))
        parser.add_argument(
            "--adjust", type=_adjustment, action="append", default=[], metavar="CLUB=POINTS"
        )
        parser.add_argument("--organiser", metavar="USERNAME", help="who runs a new competition")

    def handle(self, *args: Any, file: str, dry_run: bool, **options: Any) -> None:
        if not (options["competition"] or dry_run):
            raise CommandError("Name the competition with --competition SLUG, or use --dry-run.")
        reading = read_file(_contents(file))
        adjustments: Counter[str] = Counter()
        for club, points in options["adjust"]:
            adjustments[club] += points
        with transaction.atomic():
            competition = _competition(options)
            plan = imports.save(competition, reading, None, self._show_progress)
            imports.set_adjustments(competition, adjustments)
            table = standings.compute(competition)
            transaction.set_rollback(dry_run)
        self._summarise(plan, dry_run)
        self.stdout.write(printing.render(table, options["format"]))

    def _show_progress(self, done: int, total: int) -> None:
        if total > imports.BATCH and (done % imports.BATCH == 0 or done == total):
            bar = ("#" * (30 * done // total)).ljust(30)
            self.stderr.write(f"\r[{bar}] {done}/{total}", str, "\n" if done == total else "")

    def _summarise(self, plan: Plan, dry_run: bool) -> None:
        for warning in plan.warnings[:CHANGES_LISTED]:
            self.stderr.write(warning, str)
        for change in plan.changed[:CHANGES_LISTED]:
            self.stderr.write(f"{change.match.home} – {change.match.away}: {change.summary}", str)
        self.stderr.write(
            f"{len(plan.added)} matches added, {len(plan.changed)} changed, {plan.unchanged} "
            f"unchanged; {len(plan.new_clubs)} new clubs."
            + (" Nothing was saved." if dry_run else ""),
            str,
        )


def _contents(file: str) -> bytes:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
            return source.read(LARGEST_FILE + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None


def _competition(options: dict[str, Any]) -> Competition:
    slug = options["competition"] or secrets.token_hex(8)
    settings: dict[str, Any] = {}
    if options["points"]:
        settings.update(
            zip(("win_points", "draw_points", "loss_points"), options["points"], strict=True)
        )
    if options["tiebreak"]:
        settings["tiebreaks"] = list(PRESETS[options["tiebreak"]])
    if username := options["organiser"]:
        settings["organiser"] = User.objects.filter(username__iexact=username).first()
        if settings["organiser"] is None:
            raise CommandError(f"There is no user “{username}”.")
    name = re.sub(r"(?<!\d)[-_]|[-_](?!\d)", " ", slug).title()
    new = {"name": name, "first_date": timezone.localdate(), **imports.NEW_COMPETITION}
    competition, _created = Competition.objects.get_or_create(slug=slug, defaults=new | settings)
    if any(getattr(competition, field) != value for field, value in settings.items()):
        raise CommandError(
            f"“{slug}” exists with other settings. --points, --tiebreak and --organiser "
            "are for a new competition; change an existing one on its pages."
        )
    return competition


def _slug(text: str) -> str:
    if not re.fullmatch(r"[-a-zA-Z0-9_]{1,80}", text) or text in RESERVED:
        raise ArgumentTypeError(
            "must be up to 80 plain letters, digits or hyphens, not “new” or “import”"
        )
    return text


def _points(text: str) -> list[int]:
    if not re.fullmatch(r"\d\d?, ?\d\d?, ?-?\d\d?", text):
        raise ArgumentTypeError("must be the points for a win, a draw and a loss, such as 3,1,0")
    return [int(points) for points in text.split(",")]


def _adjustment(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"(.+)=\s*([-+]?\d{1,3})\s*", text.replace("−", "-"))
    if found is None:
        raise ArgumentTypeError('must be a club and its points, such as "AS Cluny=-3"')
    return found[1], int(found[2])
