"""A round, a date or a club that is written once, and holds for the rows below it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from leagues.rules.names import name_key
from leagues.spreadsheets.columns import Column, Layout, heading_key
from leagues.spreadsheets.dates import Order, day_in, is_a_date, month_named
from leagues.spreadsheets.remarks import remark_in
from leagues.spreadsheets.sheets import Sheet

ROUND_HEADING = re.compile(
    r"(?:journ[ée]e|round|matchday|j)\W{0,3}(?:n° ?)?(\d{1,4})\b|(\d{1,4}) ?\w{1,4} journ[ée]e",
    re.IGNORECASE,
)
ROUND_NUMBER = re.compile(r"(\D*?)0*([1-9]\d{0,3})(?:[.,]0+)?(?:E\+00)?(\D*)")


DAYS_IN_A_WEEKEND = 3


class Heading(NamedTuple):
    round: int | None = None
    date: str = ""


@dataclass(slots=True)
class Line:
    number: int
    row: list[str]
    cells: dict[Column, str]
    heading: Heading

    @property
    def clubs(self) -> set[str]:
        return {name_key(self.cells[side]) for side in (Column.HOME, Column.AWAY)} - {""}

    @property
    def is_a_note(self) -> bool:
        return sum(map(bool, self.row)) == 1 or not self.clubs

    @property
    def round(self) -> int | None:
        return _round_number(self.cells.get(Column.ROUND, "")) or self.heading.round


def lines_of(sheet: Sheet, layout: Layout) -> list[Line]:
    """The rows below the header, each with what it takes from those above."""
    rows = sheet.rows.copy()
    for index in sheet.merged:
        rows[index] = _with_merged_cells(sheet, layout, index)
    if not layout.has_matches:
        lines = list(_lines(rows, layout, layout.header + 1))
        _fill_clubs([line for line in lines if any(line.cells.values())])
        return lines
    lines = list(_under_headings(rows, layout))
    matches = [line for line in lines if not line.is_a_note]
    rounds_are_blocks = _is_written_once(matches, Column.ROUND, at_all=True)
    if rounds_are_blocks:
        _fill_down(matches, Column.ROUND)
    if _is_written_once(matches, Column.DATE, at_all=rounds_are_blocks):
        for _is_a_break, run in groupby(
            lines, lambda line: line.is_a_note and _is_about_a_date(line)
        ):
            _fill_down([line for line in run if not line.is_a_note], Column.DATE)
    return lines


def _with_merged_cells(sheet: Sheet, layout: Layout, index: int) -> list[str]:
    """Only a row with a name of its own takes them. Any other is a note, or a second line."""
    own = dict(enumerate(sheet.rows[index]))
    above = {at: sheet.rows[top][at] for top, at in sheet.merged[index] if top > layout.header}
    names = (Column.HOME, Column.AWAY) if layout.has_matches else (Column.PLAYER,)
    places = [layout.columns.get(name, -1) for name in names]
    cells = own | above
    if any(map(own.get, places)) and all(map(cells.get, places)):
        return [cells.get(at, "") for at in range(max(cells) + 1)]
    return [] if all(map(above.get, places)) else sheet.rows[index]


def _lines(rows: list[list[str]], layout: Layout, first: int) -> Iterator[Line]:
    header = rows[layout.header] if layout.header >= 0 else []
    for number, row in enumerate(rows[first:], first + 1):
        if any(row) and row != header:
            cells = {name: row[i] if i < len(row) else "" for name, i in layout.columns.items()}
            yield Line(number, row, cells, Heading())


def _under_headings(rows: list[list[str]], layout: Layout) -> Iterator[Line]:
    lines = [(line, _heading_in(line)) for line in _lines(rows, layout, 0)]
    # Where every block repeats the header, the first one's heading is above it. A title is too.
    has_blocks = any(found for line, found in lines if line.number > layout.header)
    heading = Heading()
    for line, found in lines:
        if found and has_blocks:
            heading = found if found.round else heading._replace(date=found.date)
        elif line.number > layout.header:
            if line.is_a_note and _is_about_a_date(line):
                heading = heading._replace(date="")
            elif line.cells.get(Column.DATE):
                heading = (
                    heading._replace(date="") if is_a_date(line.cells[Column.DATE]) else heading
                )
            elif heading.date:
                line.cells[Column.DATE] = heading.date
            line.heading = heading
            yield line


def _is_about_a_date(note: Line) -> bool:
    """Such as “Samedi 20 mars” or “Date à fixer”, below which the last date no longer holds."""
    text = " ".join(note.row).lower()
    is_named = any(map(month_named, re.findall(r"\d\w* (\w+)", text)))
    return is_named or bool(re.search(r"\d/\d|\b(date|fixer|tb[acd]|report|postpon)", text))


def _heading_in(line: Line) -> Heading | None:
    """“Journée 3”, “Saturday 3 April 2027” or both, on a row that holds no match."""
    if not line.is_a_note:
        return None
    round_, date = None, ""
    for text in filter(None, line.row):
        if found := ROUND_HEADING.match(text):
            round_, rest = (
                int(found[1] or found[2]),
                re.sub(r"^\W*(du )?|\W*$", "", text[found.end() :]),
            )
            date = rest if is_a_date(rest) else date
        elif is_a_date(text):
            date = text
        elif text == line.cells.get(Column.ROUND) and text.isdecimal():
            round_ = _round_number(text)
        else:
            return None
    return Heading(round_, date)


def _round_number(text: str) -> int | None:
    """A round that has a name and no number, such as “Final”, is worked out later."""
    found = ROUND_NUMBER.fullmatch(unicodedata.normalize("NFKC", text[:40]))
    if found is None or re.search(r"\b(of|last|finale?)\b", found[0].lower()):
        return None
    return int(found[2])


def _is_written_once(lines: list[Line], column: Column, *, at_all: bool) -> bool:
    """Where a value is repeated from row to row, an empty cell means that there is none.

    Unless one block is enough (`at_all`), most of the values must head one.
    """
    values = [line.cells.get(column, "") for line in lines]
    pairs = [(one, below) for one, below in pairwise(values) if one and not remark_in(one)]
    blocks = sum(not below for _one, below in pairs)
    repeats = sum(one == below for one, below in pairs)
    return blocks > (2 * repeats if at_all else len(pairs) - blocks + repeats)


def _fill_down(lines: list[Line], column: Column) -> None:
    value, clubs, round_ = "", set[str](), None
    for line in lines:
        own = line.cells.get(column, "")
        if heading_key(own) and not remark_in(own):
            # Whether the rows below a moved match go with it, or with their round, nobody can tell.
            was_moved = (
                column is Column.DATE
                and round_
                and line.round == round_
                and _are_far_apart(value, own)
            )
            value, clubs, round_ = "" if was_moved else own, set(), line.round
        elif clubs & line.clubs and not (column is Column.DATE and _has_its_own_time(line)):
            value = ""  # a club plays once in a round, and in a day unless the row shows otherwise
        elif not own:
            line.cells[column] = value
        clubs |= line.clubs


def _are_far_apart(one: str, other: str) -> bool:
    pairs = ((day_in(one, order), day_in(other, order)) for order in Order)
    return not any(a and b and abs(a - b).days <= DAYS_IN_A_WEEKEND for a, b in pairs)


def _has_its_own_time(line: Line) -> bool:
    shown = (line.cells.get(each, "") for each in (Column.TIME, Column.SCORE, Column.HOME_GOALS))
    return any(text[:1].isdecimal() for text in shown)


def _fill_clubs(lines: list[Line]) -> None:
    if _is_written_once(lines, Column.CLUB, at_all=True):
        for above, line in pairwise(lines):
            is_in_its_block = line.number == above.number + 1
            if is_in_its_block and line.cells.get(Column.PLAYER) and not line.cells[Column.CLUB]:
                line.cells[Column.CLUB] = above.cells[Column.CLUB]
