"""The child process of `other_workbooks`. It imports nothing of ours, so as to start quickly.

It is given a workbook, and answers with a pickle: its sheets, or the name of a refusal.
"""

import io
import pickle
import sys
from contextlib import suppress
from typing import Any

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)


class RefusalError(Exception):
    pass


class Reader:
    def __init__(self, most_sheets: int, most_rows: int, most_columns: int, most_text: int) -> None:
        self.most_sheets, self.most_columns = most_sheets, most_columns
        self.rows_left, self.text_left = most_rows, most_text

    def read(self, data: bytes) -> list[tuple[Any, ...]]:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if len(book.sheet_names) > self.most_sheets:
            raise RefusalError("sheets")
        return [
            (each.name, False, *self._cells(_opened(book, index)))
            if each.visible == SheetVisibleEnum.Visible
            else (each.name, True, [], set(), [])
            for index, each in enumerate(book.sheets_metadata)
        ]

    def _cells(self, sheet: CalamineSheet) -> tuple[Any, ...]:
        """Its rows, the places of its errors, and its merged ranges."""
        self.rows_left -= sheet.end[0] + 1 if sheet.end else 0
        if self.rows_left < 0:
            raise RefusalError("rows")
        rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        errors = set()
        for number, row in enumerate(rows):
            del row[self.most_columns :]
            while row and row[-1] == "":
                row.pop()
            for column, cell in enumerate(row):
                self.text_left -= len(cell) + 1 if isinstance(cell, str) else 8
                if isinstance(cell, CellError):
                    row[column] = cell.value
                    errors.add((number, column))
            if self.text_left < 0:
                raise RefusalError("text")
        ranges = []
        with suppress(MergedCellsNotSupported):
            ranges = [(top, end[0], left) for (top, left), end in sheet.merged_cell_ranges]
        return rows, errors, ranges


def _opened(book: CalamineWorkbook, index: int) -> CalamineSheet:
    try:
        return book.get_sheet_by_index(index, load_merged_cells=True)
    except MergedCellsNotSupported:  # in ODS
        return book.get_sheet_by_index(index, load_merged_cells=False)


def main(most_memory: int, *limits: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # there is a lower cap already, or this is macOS
            resource.setrlimit(resource.RLIMIT_AS, (most_memory, most_memory))
    answer: object
    try:
        answer = Reader(*limits).read(sys.stdin.buffer.read())
    except RefusalError as refusal:
        answer = str(refusal)
    except MemoryError:
        raise
    except BaseException:  # which is all that a panic in the library inherits from
        answer = "damaged"
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
