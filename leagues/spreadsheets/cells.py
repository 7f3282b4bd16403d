"""From the bytes of a file to rows of text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.rules.names import tidy
from leagues.spreadsheets.sheets import (
    LARGEST_FILE,
    MEGABYTE,
    MOST_COLUMNS,
    MOST_ROWS,
    Sheet,
    too_many_rows,
)
from leagues.spreadsheets.text import decoded

DELIMITERS = (",", ";", "\t", "|")
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

# Where a spreadsheet would begin a formula, our exports put an apostrophe. That is after any
# separator too, since a program that expects semicolons splits a comma file at them.
FORMULA = re.compile(r"""(^|[;,\t|] *"*)('*[=+\-@])""")
GUARD = re.compile(r"""(^|[;,\t|] *"*)'('*[=+\-@])""")


def read_sheets(data: bytes) -> list[Sheet]:
    if len(data) > LARGEST_FILE:
        raise ValidationError(
            _("The file is larger than the limit of %(limit)s MB.")
            % {"limit": LARGEST_FILE // MEGABYTE}
        )
    if data.startswith(WORKBOOK_SIGNATURES):
        from leagues.spreadsheets.workbooks import read_workbook  # openpyxl is slow to import

        return read_workbook(data)
    text = decoded(data)
    if (data and not text) or "\0" in text.rstrip("\0"):
        raise ValidationError(
            _("This is not a CSV, XLSX, XLS or ODS file. Save it as one of those.")
        )
    return [Sheet("", _delimited(text))]


def _delimited(text: str) -> list[list[str]]:
    if declared := re.match(r'"?sep=(.)"?[\r\n]', text):
        delimiter = declared[1]
    else:
        delimiter = max(DELIMITERS, key=lambda candidate: _regularity(text[:20_000], candidate))
    rows = []
    reader = _reader(text, delimiter)
    try:
        for row in _limited(reader):
            # An unclosed quotation mark swallows the rows after it without a word.
            if any(cell.count(delimiter) > 2 and re.search("[\r\n]", cell) for cell in row):
                raise csv.Error
            rows.append([_text(cell) for cell in row[:MOST_COLUMNS]])
    except (csv.Error, ValueError):
        raise ValidationError(
            _("Row %(row)s has a quotation mark that is never closed, or an endless cell.")
            % {"row": len(rows) + 1}
        ) from None
    return rows


def _reader(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = io.StringIO(text.replace("\r\r\n", "\n"), newline="")
    yield from csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _regularity(sample: str, delimiter: str) -> tuple[int, int]:
    """How many rows the delimiter cuts into the commonest number of cells, and that number."""
    widths = [len(row) for row in islice(_reader(sample, delimiter), 200) if len(row) > 1]
    return max(((widths.count(width), width) for width in set(widths)), default=(0, 0))


@lru_cache(maxsize=4096)  # so that equal cells share their memory too
def _text(cell: str) -> str:
    return GUARD.sub(r"\1\2", tidy(cell))


def _limited(rows: Iterable[Any]) -> Iterator[Any]:
    blank_run = 0
    for count, row in enumerate(rows):
        blank_run = 0 if any(row) else blank_run + 1
        if count <= MOST_ROWS:
            yield row
        elif not blank_run:
            raise too_many_rows()
        elif count > 11 * MOST_ROWS:  # past the last row of a sheet that is formatted to its end
            return
