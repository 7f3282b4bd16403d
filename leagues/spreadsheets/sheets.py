"""Rows of text, whatever file they came from, and the limits on them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from datetime import date, datetime, time, timedelta
from sys import intern
from types import MappingProxyType
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.rules.names import tidy

MEGABYTE = 1024 * 1024
LARGEST_FILE = 20 * MEGABYTE
LARGEST_UNPACKED = 100 * MEGABYTE
MOST_TEXT = 30 * MEGABYTE
MOST_ROWS = 100_000
MOST_COLUMNS = 200
MOST_SHEETS = 200


class Sheet(NamedTuple):
    name: str
    rows: list[list[str]]
    uncomputed: Set[tuple[int, int]] = frozenset()
    """The row and column indexes of the formulas that have no value."""
    is_hidden: bool = False
    merged: Mapping[int, list[tuple[int, int]]] = MappingProxyType({})
    """For the index of a row, the row and column of each cell above that is merged over it."""

    @property
    def is_empty(self) -> bool:
        return not any(map(any, self.rows))


def cell_text(value: object) -> str:
    """Of a workbook's cell."""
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
    return intern(tidy(str(value)))


def merged_cells(
    rows: list[list[str]], ranges: Iterable[tuple[int, int, int]]
) -> dict[int, list[tuple[int, int]]]:
    """From the indexes of each range's top row, bottom row and first column.

    A merged cell holds for each row that it covers, but not across: that is a title.
    """
    merged = defaultdict(list)
    for top, bottom, column in ranges:
        if top < len(rows) and any(rows[top][column : column + 1]):
            for row in range(top + 1, min(bottom + 1, len(rows))):
                merged[row].append((top, column))
    return dict(merged)


def too_many_sheets() -> ValidationError:
    return ValidationError(
        _("The workbook has more than the limit of %(limit)s sheets.") % {"limit": MOST_SHEETS}
    )


def too_many_rows() -> ValidationError:
    return ValidationError(
        _("The file has more than the limit of %(limit)s rows.") % {"limit": MOST_ROWS}
    )
