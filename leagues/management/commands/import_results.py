import math
import re
import secrets
import shlex
import sys
from argparse import ArgumentTypeError
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import timezone

from canonniers_site.accounts.models import user_named
from canonniers_site.core import long_writes
from canonniers_site.core.commands import Command as BaseCommand
from leagues.common.slugs import RESERVED
from leagues.imports.services import imports
from leagues.imports.services.import_plan import Plan
from leagues.management import printing
from leagues.models import Competition
from leagues.rules.tiebreaks import PRESETS
from leagues.spreadsheets.contents import Question
from leagues.spreadsheets.dates import Order
from leagues.spreadsheets.outcomes import ROW_ANSWERS
from leagues.spreadsheets.reading import read_file
from leagues.spreadsheets.sheets import LARGEST_FILE
from leagues.standings import standings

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
        asked = parser.add_argument_group("answers, for a file that leaves doubt")
        asked.add_argument("--dates", choices=[order.value for order in Order])
        asked.add_argument("--only", metavar="SHEET", help="of several divisions")
        asked.add_argument("--row", type=_row, action="append", default=[], metavar="N=MEANING")
        asked.add_argument("--second-clubs", choices=["yes"], help="beside those with a captain")

    def handle(self, *args: Any, file: str, dry_run: bool, **options: Any) -> None:
        if not (options["competition"] or dry_run):
            raise CommandError("Name the competition with --competition SLUG, or use --dry-run.")
        reading = read_file(_contents(file), _answers(options))
        adjustments: Counter[str] = Counter()
        for club, points in options["adjust"]:
            adjustments[club] += points
        # Always long: a site may be running, and the competition is not known yet.
        with (
            long_writes.rehearsal(is_long=True)
            if dry_run
            else long_writes.atomic(is_long=True, patience=math.inf)
        ):
            competition = _competition(options)
            try:
                plan = imports.save(competition, reading, None, self._show_progress)
            except imports.UnansweredError as error:
                raise CommandError("\n".join(map(_with_its_flag, error.questions))) from None
            _refuse_stray_answers(plan)
            imports.set_adjustments(competition, adjustments)
            table = standings.compute(competition)
        self._summarise(plan, dry_run)
        self.stdout.write(printing.render(table, options["format"]))

    def _show_progress(self, done: int, total: int) -> None:
        if total > imports.BATCH and (done % imports.BATCH == 0 or done == total):
            bar = ("#" * (30 * done // total)).ljust(30)
            self.stderr.write(f"\r[{bar}] {done}/{total}", str, "\n" if done == total else "")

    def _summarise(self, plan: Plan, dry_run: bool) -> None:
        assumed = [each for each in plan.reading.questions if each.key not in plan.reading.answers]
        for line in (*plan.warnings, *plan.unusual_rows):
            self.stderr.write(line, str)
        for question in assumed:
            taken = (
                f"Read {question.default}." if question.topic == "dates" else "The score stands."
            )
            self.stderr.write(f"{_with_its_flag(question)} {taken}", str)
        for change in plan.changed[:CHANGES_LISTED]:
            self.stderr.write(f"{change.match.home} – {change.match.away}: {change.summary}", str)
        self.stderr.write(
            f"{len(plan.added)} matches added, {len(plan.changed)} changed, {plan.unchanged} "
            f"unchanged; {len(plan.new_clubs)} new clubs."
            + (" Nothing was saved." if dry_run else ""),
            str,
        )


def _answers(options: dict[str, Any]) -> dict[str, str]:
    answers = {
        f"{topic}:": options[topic.replace("-", "_")] for topic in ("dates", "only", "second-clubs")
    }
    answers |= {f"row:{place}": meaning for place, meaning in options["row"]}
    return {key: answer for key, answer in answers.items() if answer}


def _with_its_flag(question: Question) -> str:
    prefix = f"{question.subject}=" if question.subject else ""
    flags = (f"--{question.topic} {shlex.quote(prefix + choice)}" for choice in question.choices)
    return f"{question.text} Answer with {' or '.join(flags)}."


def _refuse_stray_answers(plan: Plan) -> None:
    """Ignoring one would save a row, or a division, that was meant to be changed or left out."""
    asked = {question.key for question in plan.reading.questions}
    for key in plan.reading.answers.keys() - asked - {"dates:", "second-clubs:"}:
        raise CommandError(f"The file raises no question for --{key.replace(':', ' ', 1).strip()}.")


def _contents(file: str) -> bytes:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
            return source.read(LARGEST_FILE + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None


def _competition(options: dict[str, Any]) -> Competition:
    slug = options["competition"] or secrets.token_hex(8)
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
    if not re.fullmatch(r"[-a-zA-Z0-9_]{1,80}", text) or text in RESERVED:
        raise ArgumentTypeError(
            "must be up to 80 plain letters, digits or hyphens, not “new” or “import”"
        )
    return text


def _row(text: str) -> tuple[str, str]:
    place, _equals, meaning = text.rpartition("=")
    if not place or meaning not in ROW_ANSWERS:
        raise ArgumentTypeError(
            f"must be a row and one of {', '.join(ROW_ANSWERS)}, such as 4=postponed"
        )
    return place, meaning


def _points(text: str) -> list[int]:
    if not re.fullmatch(r"\d\d?, ?\d\d?, ?-?\d\d?", text):
        raise ArgumentTypeError("must be the points for a win, a draw and a loss, such as 3,1,0")
    return [int(points) for points in text.split(",")]


def _adjustment(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"(.+)=\s*([-+]?\d{1,3})\s*", text.replace("−", "-"))
    if found is None:
        raise ArgumentTypeError('must be a club and its points, such as "AS Cluny=-3"')
    return found[1], int(found[2])
