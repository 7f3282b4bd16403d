"""Importing on the web: the file is kept, previewed and corrected, then saved by Celery."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import timedelta
from hashlib import sha256
from itertools import chain, islice

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.core import long_writes
from canonniers_site.core.memory import holding_many_objects
from canonniers_site.jobs.queue import run_soon
from canonniers_site.jobs.running import report_progress
from leagues.common import clashes
from leagues.common.permissions import may_go_on_with_import, may_organise
from leagues.competitions.services import competitions, consequences
from leagues.competitions.services.consequences import Consequences
from leagues.imports.services import import_checks, import_plan, imports
from leagues.imports.services.import_plan import Plan
from leagues.models import Competition, Entry, Fixture, Round, Upload
from leagues.rules.lookalikes import lookalikes
from leagues.rules.names import name_key
from leagues.spreadsheets import divisions, layouts, reading
from leagues.spreadsheets.cells import read_sheets
from leagues.spreadsheets.columns import Column, Layout
from leagues.spreadsheets.contents import Reading
from leagues.spreadsheets.sheets import Sheet

KEPT_FOR = timedelta(days=1)
MOST_CLUBS_COMPARED = 300
FEW_TEAMS = 40
ROWS_KEPT = 100
LONGEST_NAME, LONGEST_SUFFIX = 100, 70


@dataclass
class Draft:
    """What was understood of an upload."""

    sheet: Sheet
    layout: Layout | None
    sheet_names: list[str]
    reading: Reading = field(default_factory=Reading)
    height: int = 0
    """Of the sheet, whose first rows alone are kept."""
    plan: Plan | None = None
    problems: list[str] = field(default_factory=list)
    doubles: dict[str, list[str]] = field(default_factory=dict)
    """For a new name, the clubs that it might really be."""
    competitions: list[tuple[str, int]] = field(default_factory=list)
    """Where each division becomes one, their names and how many matches each has."""


@holding_many_objects()
def receive(
    by: User, data: bytes, competition: Competition | None, name: str = "", listed: bool = False
) -> Upload:
    """The same file for a new competition of the same name is the same import, sent again."""
    if competition:
        may_organise.require(by, competition)
    if all(sheet.is_empty for sheet in read_sheets(data)):
        raise ValidationError(_("The file is empty."))
    digest, zone = sha256(data).hexdigest(), timezone.get_current_timezone_name()
    if competition is None:
        same = by.uploads.filter(digest=digest, name=name).defer("data")
        same.filter(status=Upload.Status.CHECKING).update(listed=listed)
        if earlier := same.first():
            return earlier
    return by.uploads.create(
        competition=competition, name=name, listed=listed, time_zone=zone, data=data, digest=digest
    )


def _target(upload: Upload, division: str = divisions.UNNAMED) -> Competition:
    suffix = "" if division == divisions.UNNAMED else f" – {division}"[:LONGEST_SUFFIX]
    return upload.competition or Competition(
        name=upload.name[: LONGEST_NAME - len(suffix)] + suffix,
        listed=upload.listed,
        organiser=upload.user,
        time_zone=upload.time_zone,
        first_date=timezone.localdate(),
        **imports.NEW_COMPETITION,
    )


def understand(upload: Upload) -> Draft:
    draft = _read(upload)  # apart, so that the sheets are freed before the plan is made
    if draft.problems or draft.reading.open_questions:
        return draft
    try:
        draft.plan = import_plan.plan(_target(upload), draft.reading)
        draft.doubles = _doubles(draft.plan)
        if upload.merges:
            draft.plan = import_plan.plan(_target(upload), draft.reading, upload.merges)
        draft.reading = draft.plan.reading
        import_checks.check(_target(upload), draft.plan)
        sizes = Counter(match.division for match in draft.reading.matches)
        draft.competitions = [
            (_target(upload, each).name, sizes[each]) for each in draft.reading.divisions
        ]
    except ValidationError as error:
        draft.plan, draft.problems = None, error.messages
    return draft


def _read(upload: Upload) -> Draft:
    found = read_sheets(bytes(upload.data))
    filled = [sheet for sheet in found if not sheet.is_empty]
    wanted = [sheet for sheet in filled if sheet.name not in upload.left_out]
    by_hand = None
    if upload.layout:
        chosen = {Column(name): index for name, index in upload.layout["columns"].items()}
        by_hand = Layout(upload.layout["header"], chosen, by_hand=True)
    draft = Draft(wanted[0], None, [sheet.name for sheet in filled], Reading(upload.answers))
    try:
        sheets = layouts.lay_out(wanted, upload.answers, by_hand)
        draft.sheet, draft.layout = layouts.main_sheet(sheets)
        hidden = [(sheet, None) for sheet in found if sheet.is_hidden]
        reading.read(draft.reading, [*sheets, *hidden], may_split=upload.competition is None)
    except ValidationError as error:
        draft.problems = error.messages
    draft.height, draft.sheet = (
        len(draft.sheet.rows),
        Sheet(draft.sheet.name, draft.sheet.rows[:ROWS_KEPT]),
    )
    return draft


def consequences_of(upload: Upload, plan: Plan) -> Consequences | None:
    """What the file would do to a knock-out, or to a season that it may end or that has ended."""
    competition = upload.competition
    if competition is None or not (competition.is_drawn and (plan.added or plan.changed)):
        return None
    settled = sum(bool(each.outcome or each.status == Fixture.Status.VOID) for each in plan.changed)
    has_ties = competition.fixtures.exclude(tie=None).exists()
    if not has_ties and competition.fixtures.in_tables().pending().count() > settled:
        return None

    def change() -> None:
        imports.save(competition, plan.reading, upload.user, merges=upload.merges)

    return consequences.what_if(
        competition, upload.user, change, is_long=imports.is_long(competition, plan.reading)
    ).shown


def clashes_in(upload: Upload, plan: Plan) -> list[str]:
    """Of the matches to come whose times the file sets. A club that is new has no others."""
    competition, now = upload.competition or Competition(**imports.NEW_COMPETITION), timezone.now()
    competition.pk = competition.pk or 0
    new = enumerate(plan.new_clubs.items(), 1)
    teams = plan.entries | {key: Entry(pk=-n, name=name) for n, (key, (name, _town)) in new}
    coming = (
        each
        for each in chain(plan.changed, plan.added)
        if each.starts_at and each.starts_at > now and not each.outcome
        if each.status in {"", Fixture.Status.SCHEDULED}
    )
    fixtures = [
        Fixture(
            pk=each.known and each.known.pk,
            competition=competition,
            round=Round(),
            home=teams[name_key(each.match.home)],
            away=teams[name_key(each.match.away)],
            venue=competition.venue,
            starts_at=each.starts_at,
            time_known=each.match.hour is not None,
        )
        for each in islice(coming, clashes.MOST_CHECKED)
    ]
    return clashes.warnings(fixtures)


def _doubles(plan: Plan) -> dict[str, list[str]]:
    opponents: defaultdict[str, set[str]] = defaultdict(set)
    for match in plan.reading.matches:
        opponents[name_key(match.home)].add(name_key(match.away))
        opponents[name_key(match.away)].add(name_key(match.home))
    known = list(map(str, plan.entries.values()))
    new = [name for name, _town in plan.new_clubs.values()][:MOST_CLUBS_COMPARED]
    doubles = {}
    for index, name in enumerate(new):
        met = opponents[name_key(name)]
        alike = lookalikes(name, [*known, *new[:index]], met)
        # In a competition that has its teams, any new name may be one of them under another.
        others = (
            [each for each in known if name_key(each) not in met] if len(known) <= FEW_TEAMS else []
        )
        if candidates := list(dict.fromkeys([*alike, *others])):
            doubles[name] = candidates
    return doubles


@transaction.atomic
def confirm(upload: Upload, by: User, previewed: str = "") -> None:
    may_go_on_with_import.require(by, upload)
    waiting = Upload.objects.filter(pk=upload.pk, status=Upload.Status.CHECKING)
    if waiting.update(status=Upload.Status.SAVING, problems=[], previewed=previewed[:64]):
        run_soon("import", upload.pk)


def made_several(upload: Upload) -> bool:
    return bool(upload.answers.get("only:") == divisions.APART)


def confirmed() -> list[tuple[int]]:
    return list(Upload.objects.filter(status=Upload.Status.SAVING).order_by("pk").values_list("pk"))


def save(upload_id: int) -> None:
    """Only one whose worker was killed is tried again."""
    row = Upload.objects.filter(pk=upload_id, status=Upload.Status.SAVING)
    if upload := row.select_related("user", "competition").first():
        with translation.override(upload.user.language):
            try:
                _save(upload)
            except ValidationError as error:
                row.update(status=Upload.Status.CHECKING, problems=error.messages)
            except Exception:
                give_up(upload_id)
                raise


def give_up(upload_id: int) -> None:
    row = Upload.objects.filter(pk=upload_id, status=Upload.Status.SAVING)
    with translation.override(row.values_list("user__language", flat=True).first()):
        problems = [_("The import failed, and nothing was saved.")]
    row.update(status=Upload.Status.CHECKING, problems=problems)


@holding_many_objects()
def _save(upload: Upload) -> None:
    draft = understand(upload)
    if draft.plan is None:
        raise ValidationError(
            draft.problems or [each.text for each in draft.reading.open_questions]
        )
    reading = draft.plan.reading
    del draft  # its plan takes more memory than the saving does
    with long_writes.atomic(is_long=imports.is_long(_target(upload), reading), patience=math.inf):
        row = Upload.objects.filter(pk=upload.pk, status=Upload.Status.SAVING)
        if row.select_for_update().exists():
            previewed = "" if reading.divisions else upload.previewed
            for division, part in (
                divisions.apart(reading) or {divisions.UNNAMED: reading}
            ).items():
                competition = _target(upload, division)
                if competition.pk is None:
                    competitions.create(competition, upload.user)
                may_organise.require(upload.user, competition)
                imports.save(
                    competition, part, upload.user, report_progress, upload.merges, previewed
                )
            row.update(status=Upload.Status.SAVED, competition=competition)
    Upload.objects.filter(pk=upload.pk, status=Upload.Status.SAVED).update(data=b"")


def forget_old_uploads() -> None:
    Upload.objects.filter(created_at__lte=timezone.now() - KEPT_FOR).delete()
