"""Writing rows out, in such a way that a name is never taken for a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import chain, islice

from leagues.spreadsheets.cells import FORMULA

Rows = Iterable[Sequence[object]]


def to_csv(rows: Rows, delimiter: str = ",", line_end: str = "\n") -> str:
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter, lineterminator=line_end)
    writer.writerows([_guarded(cell) for cell in row] for row in rows)
    return out.getvalue()


def _guarded(cell: object) -> object:
    if isinstance(cell, bool):
        return int(cell)  # which reads the same in every language
    return FORMULA.sub(r"\1'\2", cell) if isinstance(cell, str) else cell


def to_xlsx(rows: Rows, title: str) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    rest = iter(rows)
    top = list(islice(rest, 200))
    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(*top, strict=True), 1):
        sheet.column_dimensions[get_column_letter(number)].width = 3 + max(
            len(str(c)) for c in column
        )

    def cell(value: object) -> object:
        if not isinstance(value, str) or not value.startswith(("=", "#")):
            return value
        text = WriteOnlyCell(sheet, value)
        text.data_type = "s"  # or it would be stored as a formula, or as an error such as #N/A
        return text

    for row in chain(top, rest):
        sheet.append([cell(value) for value in row])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
