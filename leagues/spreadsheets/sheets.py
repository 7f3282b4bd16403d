"""Rows of text, whatever file they came from, and the limits on them."""

from collections.abc import Mapping, Set
from types import MappingProxyType
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MEGABYTE = 1024 * 1024
LARGEST_FILE = 20 * MEGABYTE
LARGEST_UNPACKED = 100 * MEGABYTE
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


def too_many_rows() -> ValidationError:
    return ValidationError(
        _("The file has more than the limit of %(limit)s rows.") % {"limit": MOST_ROWS}
    )
