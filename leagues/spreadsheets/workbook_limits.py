"""Refusing, before it is parsed, a workbook whose XML would take too much memory."""

import re
from functools import partial
from zipfile import ZipFile

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.spreadsheets.sheets import LARGEST_UNPACKED, MEGABYTE, MOST_TEXT, too_many_rows

ROWS_IN_EXCEL = 1_048_576
# openpyxl reads a sheet a row at a time, but holds these parts whole.
LARGEST_PARTS = {"sharedStrings.xml": MOST_TEXT, "styles.xml": 8 * MEGABYTE}
ROW = re.compile(rb"<(?:\w+:)?(?:row|mergeCell)\b")


def check(archive: ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
        raise ValidationError(
            _("The workbook unpacks to more than the limit of %(limit)s MB.")
            % {"limit": LARGEST_UNPACKED // MEGABYTE}
        )
    for part in archive.infolist():
        if part.file_size > LARGEST_PARTS.get(part.filename.rpartition("/")[2], LARGEST_UNPACKED):
            raise too_heavy()
        if re.search(r"worksheets/[^/]+$", part.filename):
            _check_rows(archive, part.filename)


def _check_rows(archive: ZipFile, name: str) -> None:
    rows = 0
    with archive.open(name) as sheet:
        for chunk in iter(partial(sheet.read, MEGABYTE), b""):
            rows += (found := len(ROW.findall(chunk)))
            if len(chunk) == MEGABYTE and not found:
                raise too_heavy()
            if rows > 1.1 * ROWS_IN_EXCEL:
                raise too_many_rows()


def too_heavy() -> ValidationError:
    return ValidationError(
        _("This workbook has too much formatting or text. Save its sheet as CSV.")
    )
