"""A round, a date or a club that is written once, and holds for the rows below it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby, pairwise
from typing import NamedTuple

from leagues.rules.names import name_key
from leagues.spreadsheets.columns import Column, Layout, bare
from leagues.spreadsheets.dates import NO_YEAR, Order, day_in, is_a_date, month_named
from leagues.spreadsheets.remarks import remark_in
from leagues.spreadsheets.sheets import Sheet

ROUND_HEADING = re.compile(
    r"(?:journ[ée]e|round|matchday|spieltag|speeldag|speelronde|j)\W{0,3}(?:n° ?)?(\d{1,4})\b"
    r"|(\d{1,4}) ?(?:\w{1,4} journ[ée]e|\. ?spieltag)",
    re.IGNORECASE,
)
DIVISION_TITLE = re.compile(
    r"(.{1,20} )?(division|div|poule|pool|groupe?|gruppe|s[ée]rie|\w*klasse|staffel|afdeling"
    r"|\w*liga|league|ligue)\b.{0,20}",
    re.IGNORECASE,
)
ROUND_NUMBER = re.compile(r"(\D*?)0*([1-9]\d{0,3})(?:[.,]0+)?(?:E\+00)?(\D*)")


DAYS_IN_A_WEEKEND = 3


class Heading(NamedTuple):
    round: int | None = None
    date: str = ""
    title: str = ""
    """Of what may be a division."""


NO_HEADING = Heading()


class Name(Enum):
    """What stands where a club should."""

    CLUB = auto()
    MISSING = auto()
    BYE = auto()
    NOTE = auto()
    UNANNOUNCED = auto()
    PLACEHOLDER = auto()
    CODE = auto()
    """A placeholder or a club: “2B” is second in group B, or a class."""


@dataclass(slots=True)
class Line:
    number: int
    row: list[str]
    cells: dict[Column, str]
    heading: Heading
    is_a_note: bool = False
    left_out: Name | None = None
    division: str = ""

    @property
    def names(self) -> tuple[str, str]:
        return self.cells[Column.HOME], self.cells[Column.AWAY]

    @property
    def clubs(self) -> set[str]:
        return set(map(name_key, self.names)) - {""}

    @property
    def has_goals(self) -> bool:
        columns = Column.SCORE, Column.HOME_GOALS, Column.AWAY_GOALS, Column.GOALS_FOR
        return any(re.search(r"\d", self.cells.get(column, "")) for column in columns)

    @property
    def round(self) -> int | None:
        return _round_number(self.cells.get(Column.ROUND, "")) or self.heading.round


def lines_of(sheet: Sheet, layout: Layout, club: str) -> list[Line]:
    """The rows below the header, each with what it takes from those above.

    In a club's own list, that club is the home side until the row is turned.
    """
    rows = sheet.rows.copy()
    for index in sheet.merged:
        rows[index] = _with_merged_cells(sheet, layout, index)
    if not layout.has_matches:
        lines = list(_lines(rows, layout, layout.header + 1))
        _fill_clubs([line for line in lines if any(line.cells.values())])
        return lines
    lines = list(_under_headings(rows, layout))
    matches = [line for line in lines if not line.is_a_note]
    for column in (Column.DIVISION, Column.CLUB):
        if column in layout.columns and _is_written_once(matches, column, at_all=False):
            for above, line in pairwise(matches):
                line.cells[column] = line.cells[column] or above.cells[column]
    if Column.OPPONENT in layout.columns:
        for line in matches:
            line.cells[Column.HOME] = line.cells.get(Column.CLUB, club)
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
    sides = [side for side in layout.sides if side in layout.columns]
    names = sides if layout.has_matches else [Column.PLAYER]
    places = [layout.columns.get(name, -1) for name in names]
    cells = own | above
    if any(map(own.get, places)) and all(map(cells.get, places)):
        return [cells.get(at, "") for at in range(max(cells) + 1)]
    return [] if all(map(above.get, places)) else sheet.rows[index]


def _lines(rows: list[list[str]], layout: Layout, first: int) -> Iterator[Line]:
    header, has_matches = layout.headings(rows), layout.has_matches
    for number, row in enumerate(rows[first:], first + 1):
        if any(row) and row != header:
            cells = {name: row[i] if i < len(row) else "" for name, i in layout.columns.items()}
            if Column.OPPONENT in cells:
                cells[Column.HOME], cells[Column.AWAY] = "", cells[Column.OPPONENT]
            line = Line(number, row, cells, NO_HEADING)
            if has_matches:
                is_alone = len(row) - row.count("") == 1
                line.is_a_note = is_alone or not any(map(name_key, line.names))
            yield line


def _under_headings(rows: list[list[str]], layout: Layout) -> Iterator[Line]:
    lines = [(line, _heading_in(line)) for line in _lines(rows, layout, 0)]
    # Where every block repeats the header, the first one's heading is above it. A title is too.
    has_blocks = any(found for line, found in lines if line.number > layout.header)
    heading = Heading()
    for line, found in lines:
        if line.is_a_note and not found and (title := _title_in(line)):
            heading = heading._replace(title=title)
        if found and has_blocks:
            heading = heading._replace(round=found.round or heading.round, date=found.date)
        elif line.number > layout.header:
            if line.is_a_note and _is_about_a_date(line):
                heading = heading._replace(date="")
            elif line.cells.get(Column.DATE):
                if heading.date and is_a_date(line.cells[Column.DATE]):
                    heading = heading._replace(date="")
            elif heading.date:
                line.cells[Column.DATE] = heading.date
            line.heading = heading
            yield line


def _title_in(note: Line) -> str:
    text = " ".join(filter(None, note.row))
    return text if len(text) <= 50 and DIVISION_TITLE.fullmatch(text) else ""


def _heads_a_day(text: str) -> bool:
    """With no year and no month's name, “1/2” is as likely to be a semi-final."""
    day = day_in(text, Order.DAY_FIRST) or day_in(text, Order.MONTH_FIRST)
    return day is not None and (
        day.year != NO_YEAR or any(map(month_named, re.findall(r"[^\W\d]{3,}", text)))
    )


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
            date = rest if _heads_a_day(rest) else date
        elif _heads_a_day(text) or (text == line.cells.get(Column.DATE) and is_a_date(text)):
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
        if bare(own) and not remark_in(own):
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
    columns = Column.TIME, Column.SCORE, Column.HOME_GOALS, Column.GOALS_FOR
    shown = (line.cells.get(each, "") for each in columns)
    return any(text[:1].isdecimal() for text in shown)


def _fill_clubs(lines: list[Line]) -> None:
    if _is_written_once(lines, Column.CLUB, at_all=True):
        for above, line in pairwise(lines):
            is_in_its_block = line.number == above.number + 1
            if is_in_its_block and line.cells.get(Column.PLAYER) and not line.cells[Column.CLUB]:
                line.cells[Column.CLUB] = above.cells[Column.CLUB]
