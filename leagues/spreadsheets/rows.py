"""One sheet's rows, as matches or as clubs and players."""

import re
from datetime import UTC, date, time
from sys import intern

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.rules.names import name_key
from leagues.spreadsheets import blocks, columns, dates
from leagues.spreadsheets.blocks import Line
from leagues.spreadsheets.columns import Column, Layout, heading_key
from leagues.spreadsheets.contents import Match, Membership, Place, Reading
from leagues.spreadsheets.outcomes import outcome_of
from leagues.spreadsheets.remarks import State, remark_in
from leagues.spreadsheets.sheets import Sheet

MOST_PROBLEMS_SHOWN = 10
LONGEST = {Column.HOME: 80, Column.AWAY: 80, Column.CLUB: 80, Column.TOWN: 60, Column.PLAYER: 60}
BYES = {"exempt", "exempte", "exempts", "bye", "repos", "aurepos"}
NOT_KNOWN_YET = {"tobeannounced", "tobeconfirmed", "tba", "tbc", "tbd", "adeterminer"}


def _is_a_bye(cells: dict[Column, str]) -> bool:
    """“Bye” as an opponent, or “Exempt : Cluny” with no opponent and no score."""
    names = cells[Column.HOME], cells[Column.AWAY]
    goals = "".join(cells.get(column, "") for column in (Column.SCORE, Column.HOME_GOALS))
    is_a_remark = not all(map(name_key, names)) and not any(map(str.isdecimal, goals))
    words = re.split(r"\W+", "".join(names)) if is_a_remark else names
    return not BYES.isdisjoint(map(heading_key, words))


class SheetReader:
    def __init__(self, sheet: Sheet, layout: Layout, reading: Reading, *, named: bool) -> None:
        self.sheet, self.layout, self.reading = sheet, layout, reading
        self.name = sheet.name if named else ""
        self.header = sheet.rows[layout.header] if layout.header >= 0 else []
        self.is_in_utc = any(re.search(r"\butc\b", each.lower()) for each in self.header)
        self.towns: dict[str, str] = {}
        self.seen = {self._identity(match): match.place.row for match in reading.matches}
        self.written_dates: dict[Place, str] = {}
        self.undated: list[Place] = []

    def read(self) -> None:
        columns.check(self.layout, self.header)
        self._refuse_uncomputed_formulas()
        self._check_for_unnamed_scores()
        self._mention_ignored_columns()
        problems = []
        for line in blocks.lines_of(self.sheet, self.layout):
            place = Place(line.number, self.name)
            try:
                self._read_line(place, line)
            except ValidationError as error:
                problems.append(place.about(error.messages[0]))
                if len(problems) == MOST_PROBLEMS_SHOWN:
                    problems.append(_("Reading stopped here; there may be more problems."))
                    break
        if problems:
            raise ValidationError(problems)
        if self.undated and self.written_dates:
            remark = _("This match has no date. Matches without one: %(count)s.")
            self.reading.warnings.append(
                self.undated[0].about(remark % {"count": len(self.undated)})
            )

    def _refuse_uncomputed_formulas(self) -> None:
        used = set(self.layout.columns.values())
        names = {self.layout.columns.get(each) for each in LONGEST}
        sides = [self.layout.columns.get(side, 0) for side in (Column.HOME, Column.AWAY)]

        def is_read(row: int) -> bool:
            """A row of totals is not."""
            cells = self.sheet.rows[row] if row < len(self.sheet.rows) else []
            return not self.layout.has_matches or all(any(cells[at : at + 1]) for at in sides)

        rows = [
            row for row, at in self.sheet.uncomputed if at in names or (at in used and is_read(row))
        ]
        if first := min((row + 1 for row in rows if row > self.layout.header), default=0):
            remark = _(
                "A formula has no stored value, or has failed. Open the file in a spreadsheet, "
                "check that the cell shows its value, and save it again."
            )
            raise ValidationError(Place(first, self.name).about(remark))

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
            if not self.layout.has_matches
            or re.search("forf|remar|^notes?$|observ|comment", heading.lower())
        ]
        if ignored and not self.layout.by_hand:
            self.reading.warnings.append(
                _("These columns are not read: %(headings)s.")
                % {"headings": ", ".join(ignored[:10])}
            )

    def _read_line(self, place: Place, line: Line) -> None:
        cells = line.cells
        filled = [cell for cell in line.row if cell]
        for column, limit in LONGEST.items():
            is_a_name = len(filled) > 1 or not self.layout.has_matches
            if is_a_name and len(cells.get(column, "")) > limit:
                raise ValidationError(
                    _("A name is longer than %(limit)s characters.") % {"limit": limit}
                )
        if not self.layout.has_matches:
            self._read_membership(cells)
        elif line.is_a_note:
            self._leave_out(place, filled[0])
        elif {name_key(cells[Column.HOME]), name_key(cells[Column.AWAY])} & NOT_KNOWN_YET:
            self._leave_out(place, f"{cells[Column.HOME]} – {cells[Column.AWAY]}")
        elif not _is_a_bye(cells):
            self._check_width(line.row)
            self._read_match(place, line)

    def _leave_out(self, place: Place, text: str) -> None:
        if heading_key(text):
            remark = _("“%(text)s” is not a match, and was left out.") % {"text": text[:40]}
            self.reading.warnings.append(place.about(remark))

    def _check_width(self, row: list[str]) -> None:
        """A separator inside a name, with no quotation marks, shifts every cell after it."""
        if not (self.layout.by_hand or self.sheet.name) and any(row[len(self.header) :]):
            raise ValidationError(_("It has more cells than the header has."))

    def _read_membership(self, cells: dict[Column, str]) -> None:
        club, town, player = (
            cells.get(column, "") for column in (Column.CLUB, Column.TOWN, Column.PLAYER)
        )
        if name_key(club):
            if town and self.towns.setdefault(name_key(club), name_key(town)) != name_key(town):
                raise ValidationError(
                    _("%(club)s is in two towns. If they are two clubs, give each its own name.")
                    % {"club": club}
                )
            self.reading.memberships.append(Membership(club, town, player))
        elif player:
            raise ValidationError(_("%(name)s has no club.") % {"name": player[:60]})

    def _read_match(self, place: Place, line: Line) -> None:
        cells = line.cells
        home, away = intern(cells[Column.HOME]), intern(cells[Column.AWAY])
        if not (name_key(home) and name_key(away)):
            raise ValidationError(_("One of the two clubs is missing."))
        if name_key(home) == name_key(away):
            raise ValidationError(_("%(club)s cannot play itself.") % {"club": home})
        day, hour = self._moment(place, cells)
        if score := outcome_of(place, cells, self.reading):
            self._add(Match(place, home, away, score, line.round, day, hour))
            if not (
                day or cells.get(Column.DATE) or score.state in {State.POSTPONED, State.CANCELLED}
            ):
                self.undated.append(place)

    def _moment(self, place: Place, cells: dict[Column, str]) -> tuple[date | None, time | None]:
        day, hour = None, None
        written_date, written_time = cells.get(Column.DATE, ""), cells.get(Column.TIME, "")
        if heading_key(written_date) and not remark_in(written_date):
            # Which order is meant is settled once every row has been seen.
            day, hour = dates.read_in_either_order(written_date)
            self.written_dates[place] = written_date
        if heading_key(written_time) and not remark_in(written_time):
            hour = dates.read_time(written_time)
        if hour and not hour.tzinfo and self.is_in_utc:
            hour = hour.replace(tzinfo=UTC)
        return day, hour

    @staticmethod
    def _identity(match: Match) -> Match:
        return match._replace(place=Place(0), home=name_key(match.home), away=name_key(match.away))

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
            self.seen[identity] = match.place.row
        self.reading.matches.append(match)
