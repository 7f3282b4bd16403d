"""ODS, XLS and Strict XLSX files.

calamine lays a sheet out whole, so one far cell in a tiny file can take gigabytes. It therefore
runs in a child process, with a cap on its memory.
"""

import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.spreadsheets import sheets, workbook_limits
from leagues.spreadsheets.sheets import MEGABYTE, Sheet, cell_text, merged_cells

MOST_MEMORY = 512 * MEGABYTE
MOST_SECONDS = 60
CHILD = Path(__file__).with_name("calamine_child.py")
REFUSALS: dict[str, Callable[[], Exception]] = {
    "rows": sheets.too_many_rows,
    "sheets": sheets.too_many_sheets,
    "text": workbook_limits.too_heavy,
    "damaged": ValueError,
}


def read(data: bytes) -> list[Sheet]:
    limits = sheets.MOST_SHEETS, sheets.MOST_ROWS + 1, sheets.MOST_COLUMNS, sheets.MOST_TEXT
    command = [sys.executable, "-P", str(CHILD), *map(str, (MOST_MEMORY, *limits))]
    try:
        child = subprocess.run(
            command, input=data, capture_output=True, timeout=MOST_SECONDS, check=True
        )
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired):
        limit = _(
            "This workbook takes more than the limit of %(memory)s MB of memory, or of %(seconds)s "
            "seconds, to read. Clear any cells far from the table, or save its sheet as CSV."
        )
        facts = {"memory": MOST_MEMORY // MEGABYTE, "seconds": MOST_SECONDS}
        raise ValidationError(limit % facts) from None
    found = pickle.loads(child.stdout)
    if isinstance(found, str):
        raise REFUSALS[found]()
    read = []
    for name, is_hidden, rows, errors, ranges in found:
        for row in rows:
            row[:] = map(cell_text, row)
        read.append(Sheet(name, rows, errors, is_hidden, merged_cells(rows, ranges)))
    return read
