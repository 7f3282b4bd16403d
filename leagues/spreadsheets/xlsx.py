"""Ordinary XLSX files. openpyxl streams them, and can tell a formula that has no value."""

import io
import re
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

from leagues.spreadsheets.sheets import (
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_SHEETS,
    Sheet,
    cell_text,
    merged_cells,
    too_many_rows,
    too_many_sheets,
)


def read(data: bytes, workbook_xml: bytes) -> list[Sheet]:
    awaits_calculation = bool(re.search(rb'fullCalcOnLoad="(1|true)"', workbook_xml))
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    if len(book.worksheets) > MOST_SHEETS:
        raise too_many_sheets()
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
        merged = self.merged_cells.mergeCell if self.merged_cells else ()
        ranges = ((each.min_row - 1, each.max_row - 1, each.min_col - 1) for each in merged)
        return Sheet(self.title, rows, self.uncomputed, merged=merged_cells(rows, ranges))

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
    return cell_text(unescape(value) if isinstance(value, str) else value)
