"""From the bytes of a CSV or XLSX file to rows of text."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.rules.names import tidy

MEGABYTE = 1024 * 1024
LARGEST_FILE = 20 * MEGABYTE
LARGEST_UNPACKED = 100 * MEGABYTE
MOST_ROWS = 100_000
MOST_COLUMNS = 200
MOST_SHEETS = 20
DELIMITERS = (",", ";", "\t", "|")

# A spreadsheet would run these as formulas, so our exports put an apostrophe before them.
FORMULA = re.compile(r"'*[=+\-@]")


class Sheet(NamedTuple):
    name: str
    rows: list[list[str]]


def read_sheets(data: bytes) -> list[Sheet]:
    if len(data) > LARGEST_FILE:
        raise ValidationError(
            _("The file is larger than the limit of %(limit)s MB.")
            % {"limit": LARGEST_FILE // MEGABYTE}
        )
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValidationError(
            _("This is an old or password-protected Excel file. Save it as XLSX or CSV.")
        )
    return [Sheet("", _delimited(_decode(data)))]


def _decode(data: bytes) -> str:
    start = data[:200]
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif start.count(0) > len(start) // 3:
        encodings = ["utf-16-be" if start[::2].count(0) > start[1::2].count(0) else "utf-16-le"]
    else:
        encodings = ["utf-8-sig"] if data.startswith(codecs.BOM_UTF8) else ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding).rstrip("\0\x1a")
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise ValidationError(_("This is neither a CSV nor an XLSX file. Save it as one of those."))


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
            rows.append([_unguarded(tidy(cell)) for cell in row[:MOST_COLUMNS]])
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


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def _limited(rows: Iterable[Any]) -> Iterator[Any]:
    blank_run = 0
    for count, row in enumerate(rows):
        blank_run = 0 if any(row) else blank_run + 1
        if count <= MOST_ROWS:
            yield row
        elif not blank_run:
            raise ValidationError(
                _("The file has more than the limit of %(limit)s rows.") % {"limit": MOST_ROWS}
            )
        elif count > 11 * MOST_ROWS:  # past the last row of a sheet that is formatted to its end
            return


def _workbook(data: bytes) -> list[Sheet]:
    import openpyxl  # slow to import, and seldom needed

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
                raise ValidationError(
                    _("The workbook unpacks to more than the limit of %(limit)s MB.")
                    % {"limit": LARGEST_UNPACKED // MEGABYTE}
                )
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [_worksheet(sheet) for sheet in visible[:MOST_SHEETS]]
    except ValidationError:
        raise
    except Exception:  # openpyxl lets through whatever its parsers raise on a damaged file
        raise ValidationError(
            _("This workbook cannot be opened. Save it again as XLSX or CSV.")
        ) from None


def _worksheet(sheet: Any) -> Sheet:
    sheet.reset_dimensions()  # some programs state a wrong size, which would hide rows
    rows = _limited(sheet.iter_rows(values_only=True))
    return Sheet(sheet.title, [[_text(cell) for cell in row[:MOST_COLUMNS]] for row in rows])


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case datetime():
            return (value + timedelta(seconds=1)).isoformat(" ", "minutes")
        case date() | time():
            return value.isoformat()
        case float() if value.is_integer():
            return str(int(value))
    return tidy(str(value))
