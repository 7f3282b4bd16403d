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
