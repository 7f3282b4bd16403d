import math
import re
import secrets
import sys
from argparse import ArgumentTypeError
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import timezone
from django.utils.text import slugify

from canonniers_site.accounts.models import user_named
from canonniers_site.core import long_writes
from canonniers_site.core.commands import Command as BaseCommand
from canonniers_site.core.commands import words
from canonniers_site.core.memory import holding_many_objects
from leagues.common.slugs import RESERVED
from leagues.imports.services import imports
from leagues.imports.services.import_plan import Plan
from leagues.management import import_answers, printing
from leagues.models import Competition
from leagues.rules.tiebreaks import PRESETS
from leagues.spreadsheets import divisions
from leagues.spreadsheets.contents import Question, Reading
from leagues.spreadsheets.reading import NoColumnsError, read_file
from leagues.spreadsheets.sheets import LARGEST_FILE
from leagues.standings import standings

CHANGES_LISTED = 50
LONGEST_SLUG = 80


class Command(BaseCommand):
    help = "Read fixtures and results from a spreadsheet, and print the resulting table."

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
        parser.add_argument(
            "--organiser", type=words, metavar="USERNAME", help="who runs a new competition"
        )
        import_answers.add_flags(parser)

    @holding_many_objects()
    def handle(self, *args: Any, file: str, dry_run: bool, **options: Any) -> None:
        if not (options["competition"] or dry_run):
            raise CommandError("Name the competition with --competition SLUG, or use --dry-run.")
        reading = _read(file, import_answers.answers_in(options))
        parts = _by_slug(reading, options["competition"] or secrets.token_hex(8))
        adjustments: Counter[str] = Counter()
        for club, points in options["adjust"]:
            adjustments[club] += points
        if adjustments and len(parts) > 1:
            raise CommandError("--adjust is for one competition. Import its division with --only.")
        plans, tables = [], {}
        # Always long: a site may be running, and the competition is not known yet.
        with (
            long_writes.rehearsal(is_long=True)
            if dry_run
            else long_writes.atomic(is_long=True, patience=math.inf)
        ):
            for slug, (division, part) in parts.items():
                competition = _competition(slug, options)
                try:
                    plans.append(imports.save(competition, part, None, self._show_progress))
                except imports.UnansweredError as error:
                    raise _unanswered(error.questions) from None
                imports.set_adjustments(competition, adjustments)
                tables[division] = standings.compute(competition)
        for question in reading.questions.values():
            if question.key not in reading.answers and not question.takes_several:
                self.stderr.write(import_answers.assumption(question), str)
        for slug, plan in zip(parts, plans, strict=True):
            is_named = reading.divisions and options["competition"]
            self._summarise(plan, f"{slug}: " if is_named else "", dry_run)
        if reading.divisions:
            self.stdout.write(printing.render_divisions(tables, options["format"]))
        else:
            self.stdout.write(printing.render(tables[""], options["format"]))

    def _show_progress(self, done: int, total: int) -> None:
        if total > imports.BATCH and (done % imports.BATCH == 0 or done == total):
            bar = ("#" * (30 * done // total)).ljust(30)
            self.stderr.write(f"\r[{bar}] {done}/{total}", str, "\n" if done == total else "")

    def _summarise(self, plan: Plan, name: str, dry_run: bool) -> None:
        for line in (*plan.warnings, *plan.unusual_rows):
            self.stderr.write(line, str)
        for change in plan.changed[:CHANGES_LISTED]:
            self.stderr.write(f"{change.match.home} – {change.match.away}: {change.summary}", str)
        self.stderr.write(
            f"{name}{len(plan.added)} matches added, {len(plan.changed)} changed, "
            f"{plan.unchanged} unchanged; {len(plan.new_clubs)} new clubs."
            + (" Nothing was saved." if dry_run else ""),
            str,
        )


def _read(file: str, answers: dict[str, str]) -> Reading:
    try:
        reading = read_file(_contents(file), answers, may_split=True)
    except NoColumnsError as error:
        raise CommandError(f"{error.messages[0]} {import_answers.ABOUT_COLUMNS}") from None
    if reading.open_questions:
        raise _unanswered(reading.open_questions)
    import_answers.refuse_stray_answers(reading)
    return reading


def _unanswered(questions: list[Question]) -> CommandError:
    return CommandError("\n".join(map(import_answers.with_its_flag, questions)))


def _by_slug(reading: Reading, slug: str) -> dict[str, tuple[str, Reading]]:
    """Each competition's division, if the file is split, and what it takes from the file."""
    parts: dict[str, tuple[str, Reading]] = {}
    for division, part in divisions.apart(reading).items():
        own = f"{slug}-{slugify(division).strip('-') or 'other'}"[:LONGEST_SLUG]
        if own in parts:
            raise CommandError(f"Two divisions would both be “{own}”. Import each with --only.")
        parts[own] = division, part
    return parts or {slug: ("", reading)}


def _contents(file: str) -> bytes:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
            return source.read(LARGEST_FILE + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None


def _competition(slug: str, options: dict[str, Any]) -> Competition:
    moved = Competition.objects.filter(listed_as=slug).first()
    if moved and not Competition.objects.filter(slug=slug).exists():
        # Creating it again would publish what its organiser has just unlisted.
        raise CommandError(f"“{slug}” has a new address. Use --competition {moved.slug}.")
    settings: dict[str, Any] = {}
    if options["points"]:
        settings.update(
            zip(("win_points", "draw_points", "loss_points"), options["points"], strict=True)
        )
    if options["tiebreak"]:
        settings["tiebreaks"] = list(PRESETS[options["tiebreak"]])
    if username := options["organiser"]:
        settings["organiser"] = user_named(username)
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
    if not re.fullmatch(r"[-a-zA-Z0-9_]+", text) or len(text) > LONGEST_SLUG or text in RESERVED:
        raise ArgumentTypeError(
            "must be up to 80 plain letters, digits or hyphens, not “new” or “import”"
        )
    return text


def _points(text: str) -> list[int]:
    if not re.fullmatch(r"\d\d?, ?\d\d?, ?-?\d\d?", text):
        raise ArgumentTypeError("must be the points for a win, a draw and a loss, such as 3,1,0")
    return [int(points) for points in text.split(",")]


def _adjustment(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"(.+)=\s*([-+]?\d{1,3})\s*", words(text).replace("−", "-"))
    if found is None:
        raise ArgumentTypeError('must be a club and its points, such as "AS Cluny=-3"')
    return found[1], int(found[2])
