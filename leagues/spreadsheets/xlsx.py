"""From the bytes of an XLSX file to rows of text."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from datetime import date, datetime, time, timedelta
from sys import intern
from typing import Any

import openpyxl
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

from leagues.rules.names import tidy
from leagues.spreadsheets import workbook_limits
from leagues.spreadsheets.sheets import (
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_SHEETS,
    Sheet,
    too_many_rows,
)


def read_workbook(data: bytes) -> list[Sheet]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _sheets(data)
    except ValidationError:
        raise
    except Exception:  # openpyxl lets through whatever its parsers raise on a damaged file
        raise ValidationError(
            _("This workbook cannot be opened. Save it again as XLSX or CSV.")
        ) from None


def _sheets(data: bytes) -> list[Sheet]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        workbook_limits.check(archive)
        parts = (archive.read(name) for name in archive.namelist() if name.endswith("workbook.xml"))
        awaits_calculation = any(re.search(rb'fullCalcOnLoad="(1|true)"', part) for part in parts)
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    if len(book.worksheets) > MOST_SHEETS:
        raise ValidationError(
            _("The workbook has more than the limit of %(limit)s sheets.") % {"limit": MOST_SHEETS}
        )
    sheets, room = [], MOST_ROWS + 1
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheets.append(_Parser(sheet, awaits_calculation=awaits_calculation).read(room))
            room -= len(sheets[-1].rows)
        else:
            sheets.append(Sheet(sheet.title, [], is_hidden=True))
    return sheets


class _Parser(WorkSheetParser):
    """openpyxl's streaming reader tells of neither merged cells nor formulas with no value."""

    def __init__(self, sheet: Any, *, awaits_calculation: bool) -> None:
        book = sheet.parent
        formats = book._date_formats, book._timedelta_formats
        super().__init__(sheet._get_source(), sheet._shared_strings, True, book.epoch, *formats)
        self.title, self.awaits_calculation = sheet.title, awaits_calculation
        self.uncomputed: set[tuple[int, int]] = set()

    def read(self, room: int) -> Sheet:
        rows: list[list[str]] = []
        for number, cells in self.parse():
            texts = {cell["column"]: text for cell in cells if (text := _text(cell["value"]))}
            if texts:
                if number > room:
                    raise too_many_rows()
                rows += [[] for _blank in range(len(rows), number)]
                width = min(max(texts), MOST_COLUMNS)
                rows[number - 1] = [texts.get(column, "") for column in range(1, width + 1)]
        return Sheet(self.title, rows, self.uncomputed, merged=self._merged(rows))

    def _merged(self, rows: list[list[str]]) -> dict[int, list[tuple[int, int]]]:
        """A merged cell holds for each row that it covers, but not across: that is a title."""
        merged = defaultdict(list)
        for cell in self.merged_cells.mergeCell if self.merged_cells else ():
            origin = top, column = cell.min_row - 1, cell.min_col - 1
            if top < len(rows) and any(rows[top][column : column + 1]):
                for row in range(top + 1, min(cell.max_row, len(rows))):
                    merged[row].append(origin)
        return dict(merged)

    def parse_row(self, row: Any) -> Any:
        """Without its height, or the empty cells that a formatted sheet has by the million."""
        while len(row) and not len(row[-1]):
            del row[-1]
        self.row_dimensions.clear()
        return super().parse_row(row)

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        if element.find(FORMULA_TAG) is not None and self._has_no_value(element):
            self.uncomputed.add((cell["row"] - 1, cell["column"] - 1))
        return cell

    def _has_no_value(self, element: Any) -> bool:
        stored, kind = element.findtext(VALUE_TAG), element.get("t")
        # Some programs write 0 for every formula, and ask the next one to calculate them.
        is_a_stand_in = self.awaits_calculation and stored == "0"
        return is_a_stand_in or kind == "e" or stored is None or (not stored and kind != "str")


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
    return intern(tidy(unescape(str(value))))
