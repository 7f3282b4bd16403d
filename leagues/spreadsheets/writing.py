"""Writing rows out, in such a way that a name is never taken for a formula."""

import csv
import io
from collections.abc import Iterable, Sequence

from leagues.spreadsheets.cells import FORMULA

Rows = Iterable[Sequence[object]]


def to_csv(rows: Rows, delimiter: str = ",", line_end: str = "\n") -> str:
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter, lineterminator=line_end)
    writer.writerows([_guarded(cell) for cell in row] for row in rows)
    return out.getvalue()


def _guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def to_xlsx(rows: Rows, title: str) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    table = [list(row) for row in rows]
    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(*table[:200], strict=True), 1):
        sheet.column_dimensions[get_column_letter(number)].width = 3 + max(
            len(str(c)) for c in column
        )

    def cell(value: object) -> object:
        if not isinstance(value, str) or not value.startswith(("=", "#")):
            return value
        text = WriteOnlyCell(sheet, value)
        text.data_type = "s"  # or it would be stored as a formula, or as an error such as #N/A
        return text

    for row in table:
        sheet.append([cell(value) for value in row])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
