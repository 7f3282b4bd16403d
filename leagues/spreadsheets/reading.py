"""From rows of text to the matches, clubs and players that they list."""

import re
from dataclasses import dataclass, field
from datetime import UTC, date, time
from itertools import combinations
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.rules.names import name_key
from leagues.spreadsheets import columns, dates, scores
from leagues.spreadsheets.cells import Sheet, read_sheets
from leagues.spreadsheets.columns import Column, Layout, heading_key
from leagues.spreadsheets.scores import Score, State

MOST_PROBLEMS_SHOWN = 10
LONGEST = {Column.HOME: 80, Column.AWAY: 80, Column.CLUB: 80, Column.TOWN: 60, Column.PLAYER: 60}
BYES = {"exempt", "exempte", "exempts", "bye", "repos", "aurepos"}
NOT_KNOWN_YET = {"tobeannounced", "tobeconfirmed", "tba", "tbc", "tbd", "adeterminer"}
ROUND_HEADING = re.compile(
    r"(?:journ[ée]e|round|matchday|j)\W{0,3}(?:n° ?)?(\d{1,4})\b|(\d{1,4}) ?\w{1,4} journ[ée]e",
    re.IGNORECASE,
)
ROUND_NUMBER = re.compile(r"(\D*?)0*([1-9]\d{0,3})(?:[.,]0+)?(\D*)")


class Match(NamedTuple):
    row: int
    home: str
    away: str
    score: Score
    round: int | None = None
    day: date | None = None
    hour: time | None = None


class Membership(NamedTuple):
    club: str
    town: str
    player: str


@dataclass
class Reading:
    matches: list[Match] = field(default_factory=list)
    memberships: list[Membership] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def read_file(data: bytes) -> Reading:
    sheets = read_sheets(data)
    return read([(sheet, columns.find_layout(sheet.rows)) for sheet in sheets])


def read(sheets: list[tuple[Sheet, Layout | None]]) -> Reading:
    """Read every sheet that has a layout. Raises a ValidationError that lists the bad rows."""
    reading = Reading()
    filled = [(sheet, layout) for sheet, layout in sheets if any(map(any, sheet.rows))]
    if not filled:
        raise ValidationError(_("The file is empty."))
    if not any(layout for _sheet, layout in filled):
        raise ValidationError(
            _(
                "No header was found. The file needs a row of headings such as: "
                "date, home, away, home_goals, away_goals."
            )
        )
    has_matches = any(layout and layout.has_matches for _sheet, layout in filled)
    clubs_on: dict[str, set[str]] = {}
    for sheet, layout in filled:
        first = len(reading.matches)
        # Beside a sheet of matches, a bare list of clubs is the workbook's own league table.
        if layout and (
            not has_matches or {Column.HOME, Column.PLAYER, Column.TOWN} & {*layout.columns}
        ):
            _SheetReader(sheet, layout, reading, named=len(filled) > 1).read()
        else:
            reading.warnings.append(
                _("The sheet “%(name)s” has no header that we know, and was left out.")
                % {"name": sheet.name}
            )
        if matches := reading.matches[first:]:
            names = {name for match in matches for name in (match.home, match.away)}
            clubs_on[sheet.name] = set(map(name_key, names))
    if not (reading.matches or reading.memberships):
        raise ValidationError(_("There is nothing below the header."))
    _mention_separate_leagues(reading, clubs_on)
    _mention_replayed_postponements(reading)
    return reading


def _mention_separate_leagues(reading: Reading, clubs_on: dict[str, set[str]]) -> None:
    for one, other in combinations(clubs_on, 2):
        if not clubs_on[one] & clubs_on[other]:
            remark = _(
                "The sheets “%(one)s” and “%(other)s” have no club in common. "
                "If they are separate competitions, import one at a time."
            )
            reading.warnings.insert(0, remark % {"one": one, "other": other})
            return


def _mention_replayed_postponements(reading: Reading) -> None:
    postponed: dict[tuple[str, str], Match] = {}
    for match in reading.matches:
        pair = name_key(match.home), name_key(match.away)
        if match.score.state is State.POSTPONED:
            postponed[pair] = match
        elif earlier := postponed.pop(pair, None):
            reading.warnings.append(
                _(
                    "Rows %(first)s and %(second)s count as two matches. "
                    "If one replays the other, remove the first."
                )
                % {"first": earlier.row, "second": match.row}
            )


def _is_a_bye(cells: dict[Column, str]) -> bool:
    """“Bye” as an opponent, or “Exempt : Cluny” with no opponent and no score."""
    names = cells[Column.HOME], cells[Column.AWAY]
    goals = "".join(cells.get(column, "") for column in (Column.SCORE, Column.HOME_GOALS))
    is_a_remark = not all(map(name_key, names)) and not any(map(str.isdecimal, goals))
    words = re.split(r"\W+", "".join(names)) if is_a_remark else names
    return not BYES.isdisjoint(map(heading_key, words))


class _SheetReader:
    def __init__(self, sheet: Sheet, layout: Layout, reading: Reading, *, named: bool) -> None:
        self.sheet, self.layout, self.reading, self.named = sheet, layout, reading, named
        self.header = sheet.rows[layout.header] if layout.header >= 0 else []
        self.is_in_utc = any(re.search(r"\butc\b", each.lower()) for each in self.header)
        self.towns: dict[str, str] = {}
        self.round_heading: int | None = None
        self.seen = {self._identity(match): match.row for match in reading.matches}

    def read(self) -> None:
        columns.check(self.layout, self.header)
        self._check_for_unnamed_scores()
        self._mention_ignored_columns()
        problems = []
        first = self.layout.header + 1
        for number, row in enumerate(self.sheet.rows[first:], first + 1):
            try:
                self._read_row(number, row)
            except ValidationError as error:
                problems.append(self._about(number, error.messages[0]))
                if len(problems) == MOST_PROBLEMS_SHOWN:
                    problems.append(_("Reading stopped here; there may be more problems."))
                    break
        if problems:
            raise ValidationError(problems)

    def _about(self, row: int, remark: str) -> str:
        facts = {"sheet": self.sheet.name, "row": row, "remark": remark}
        if self.named:
            return _("Sheet “%(sheet)s”, row %(row)s: %(remark)s") % facts
        return _("Row %(row)s: %(remark)s") % facts

    def _check_for_unnamed_scores(self) -> None:
        if self.layout.has_matches and not {Column.SCORE, Column.HOME_GOALS} & {
            *self.layout.columns
        }:
            self.reading.warnings.append(
                _("No column is headed “score” or “home goals”, so no result was read.")
            )

    def _mention_ignored_columns(self) -> None:
        """Results files have dozens of columns that are no concern of ours. Rosters do not."""
        ignored = [
            heading[:40]
            for index, heading in enumerate(self.header)
            if heading and index not in self.layout.columns.values()
            if not self.layout.has_matches or "forf" in heading.lower()
        ]
        if ignored and not self.layout.by_hand:
            self.reading.warnings.append(
                _("These columns are not read: %(headings)s.")
                % {"headings": ", ".join(ignored[:10])}
            )

    def _read_row(self, number: int, row: list[str]) -> None:
        filled = [cell for cell in row if cell]
        if not filled or row == self.header:
            return
        cells = {
            column: row[index] if index < len(row) else ""
            for column, index in self.layout.columns.items()
        }
        for column, limit in LONGEST.items():
            if len(filled) > 1 and len(cells.get(column, "")) > limit:
                raise ValidationError(
                    _("A name is longer than %(limit)s characters.") % {"limit": limit}
                )
        if not self.layout.has_matches:
            self._read_membership(cells)
        elif len(filled) == 1 and (heading := ROUND_HEADING.match(filled[0])):
            self.round_heading = int(heading[1] or heading[2])
        elif len(filled) == 1 or not (name_key(cells[Column.HOME]) or name_key(cells[Column.AWAY])):
            self._leave_out(number, filled[0])
        elif {name_key(cells[Column.HOME]), name_key(cells[Column.AWAY])} & NOT_KNOWN_YET:
            self._leave_out(number, f"{cells[Column.HOME]} – {cells[Column.AWAY]}")
        elif not _is_a_bye(cells):
            self._check_width(row)
            self._add(self._match(number, cells))

    def _leave_out(self, number: int, text: str) -> None:
        if heading_key(text):
            remark = _("“%(text)s” is not a match, and was left out.") % {"text": text[:40]}
            self.reading.warnings.append(self._about(number, remark))

    def _check_width(self, row: list[str]) -> None:
        """A separator inside a name, with no quotation marks, shifts every cell after it."""
        if not (self.layout.by_hand or self.sheet.name) and any(row[len(self.header) :]):
            raise ValidationError(_("It has more cells than the header has."))

    def _read_membership(self, cells: dict[Column, str]) -> None:
        club, town, player = (
            cells.get(column, "") for column in (Column.CLUB, Column.TOWN, Column.PLAYER)
        )
        if name_key(club):
            if len(club) > LONGEST[Column.CLUB]:
                raise ValidationError(
                    _("A name is longer than %(limit)s characters.")
                    % {"limit": LONGEST[Column.CLUB]}
                )
            if town and self.towns.setdefault(name_key(club), name_key(town)) != name_key(town):
                raise ValidationError(
                    _("%(club)s is in two towns. If they are two clubs, give each its own name.")
                    % {"club": club}
                )
            self.reading.memberships.append(Membership(club, town, player))
        elif player:
            raise ValidationError(_("%(name)s has no club.") % {"name": player[:60]})

    def _match(self, number: int, cells: dict[Column, str]) -> Match:
        home, away = cells[Column.HOME], cells[Column.AWAY]
        if not (name_key(home) and name_key(away)):
            raise ValidationError(_("One of the two clubs is missing."))
        if name_key(home) == name_key(away):
            raise ValidationError(_("%(club)s cannot play itself.") % {"club": home})
        status, written_date = cells.get(Column.STATUS, ""), cells.get(Column.DATE, "")
        status = scores.gist_of(status, home, away)
        day, hour = None, None
        if scores.remark_in(written_date):
            status = status or written_date
        elif heading_key(written_date):
            day, hour = dates.read_moment(written_date)
        written_time = cells.get(Column.TIME, "")
        if heading_key(written_time) and not scores.remark_in(written_time):
            hour = dates.read_time(written_time)
        if hour and not hour.tzinfo and self.is_in_utc:
            hour = hour.replace(tzinfo=UTC)
        if Column.HOME_GOALS in cells:
            score = scores.read_goals(cells[Column.HOME_GOALS], cells[Column.AWAY_GOALS], status)
        else:
            written = cells.get(Column.SCORE, "")
            in_words = not written[:1].isdecimal() and scores.gist_of(written, home, away)
            score = scores.read_score(in_words or written, status)
        return Match(number, home, away, score, self._round(cells), day, hour)

    def _round(self, cells: dict[Column, str]) -> int | None:
        """A round that has a name and no number, such as “Final”, is worked out later."""
        found = ROUND_NUMBER.fullmatch(cells.get(Column.ROUND, "")[:40])
        if found is None or re.search(r"\b(of|last|finale?)\b", found[0].lower()):
            return self.round_heading
        return int(found[2])

    @staticmethod
    def _identity(match: Match) -> Match:
        return match._replace(row=0, home=name_key(match.home), away=name_key(match.away))

    def _add(self, match: Match) -> None:
        # With neither a date nor a round, clubs that meet again may well repeat a score.
        if match.day or match.round:
            identity = self._identity(match)
            if identity in self.seen and (match.day or match.score.state is not State.TO_COME):
                raise ValidationError(
                    _(
                        "It repeats row %(row)s. Remove it or, if they really are two matches, "
                        "give each its own time or round."
                    )
                    % {"row": self.seen[identity]}
                )
            self.seen[identity] = match.row
        self.reading.matches.append(match)
