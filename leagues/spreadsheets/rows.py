"""One sheet's rows, as matches or as clubs and players."""

import re
from collections import Counter
from datetime import UTC, date, time
from sys import intern

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.rules.names import name_key
from leagues.spreadsheets import blocks, dates, layouts, non_matches
from leagues.spreadsheets.blocks import Line
from leagues.spreadsheets.columns import LONGEST_LICENCE, Column, Layout, bare
from leagues.spreadsheets.contents import Match, Membership, Place, Reading
from leagues.spreadsheets.outcomes import outcome_of
from leagues.spreadsheets.own_lists import OwnList
from leagues.spreadsheets.recognition.clues import Clue, clues_in
from leagues.spreadsheets.remarks import State, remark_in
from leagues.spreadsheets.sheets import Sheet

MOST_PROBLEMS_SHOWN = 10
LONGEST = {Column.HOME: 80, Column.AWAY: 80, Column.CLUB: 80, Column.TOWN: 60, Column.PLAYER: 60}
NOWHERE = Place(0)
RESULTS = {Column.SCORE, Column.HOME_GOALS, Column.GOALS_FOR}


class SheetReader:
    def __init__(
        self, sheet: Sheet, layout: Layout, reading: Reading, *, club: str, named: bool
    ) -> None:
        """`club` is whose list it is, if its columns do not say."""
        layouts.check(layout)
        self.sheet, self.layout, self.reading = sheet, layout, reading
        self.name = sheet.name if named else ""
        self.header = layout.headings(sheet.rows)
        self.lines = blocks.lines_of(sheet, layout, club)
        is_own = {Column.OPPONENT, Column.GOALS_FOR} & {*layout.columns}
        self.own_list = OwnList(reading, layout, self.header, self.lines, club) if is_own else None
        self.is_in_utc = any(re.search(r"\butc\b", each.lower()) for each in self.header)
        self.towns: dict[str, str] = {}
        self.seen: dict[Match, int] = {}
        self.unmirrored: Counter[tuple[Match, bool]] = Counter()
        self.written_dates: dict[Place, str] = {}
        self.has_own_dates = False
        self.undated: list[Place] = []

    @property
    def title(self) -> str:
        above = self.sheet.rows[: max(self.layout.header, 1)]
        return " ".join([self.sheet.name, *(cell for row in above for cell in row)])

    def read(self) -> None:
        self.seen = {self._identity(match): match.place.row for match in self.reading.matches}
        self._refuse_uncomputed_formulas()
        if self.lines:
            self._mention_missing_columns()
        self._mention_ignored_columns()
        problems = []
        for line in self.lines:
            place = Place(line.number, self.name)
            try:
                self._read_line(place, line)
            except ValidationError as error:
                problems.append(place.about(error.messages[0]))
                if len(problems) == MOST_PROBLEMS_SHOWN:
                    problems.append(_("Reading stopped here; there may be more problems."))
                    break
        self.lines.clear()
        self.seen.clear()
        if problems:
            raise ValidationError(problems)
        if self.undated and self.written_dates:
            remark = _("This match has no date. Matches without one: %(count)s.")
            self.reading.warnings.append(
                self.undated[0].about(remark % {"count": len(self.undated)})
            )

    def _refuse_uncomputed_formulas(self) -> None:
        used = set(self.layout.columns.values())
        names = {self.layout.columns.get(each) for each in (*LONGEST, Column.OPPONENT)}
        sides = [at for side, at in self.layout.columns.items() if side in self.layout.sides]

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

    def _mention_missing_columns(self) -> None:
        columns = self.layout.columns.keys()
        if self.layout.has_matches and not RESULTS & columns:
            self.reading.warnings.append(_("No column of scores was found, so no result was read."))
        if self.own_list and not self.own_list.has_venues:
            self.reading.warnings.append(
                _("No column says home or away, so the list's own club is taken to be at home.")
            )

    def _mention_ignored_columns(self) -> None:
        """Results files have dozens of columns that are no concern of ours. Rosters do not."""
        ignored = [
            heading[:40]
            for index, heading in enumerate(self.header)
            if heading and index not in self.layout.columns.values()
            if not self.layout.has_matches or clues_in(heading) & (Clue.FORFEIT | Clue.REMARKS)
        ]
        if ignored and not self.layout.by_hand:
            self.reading.warnings.append(
                _("These columns are not read: %(headings)s.")
                % {"headings": ", ".join(ignored[:10])}
            )

    def _read_line(self, place: Place, line: Line) -> None:
        cells = line.cells
        if line.left_out or (self.own_list and self.own_list.is_a_note(line)):
            if warning := non_matches.warning_for(line):
                self.reading.warnings.append(place.about(warning))
            return
        for column, limit in LONGEST.items():
            if len(cells.get(column, "")) > limit:
                raise ValidationError(
                    _("A name is longer than %(limit)s characters.") % {"limit": limit}
                )
        if self.layout.has_matches:
            self._check_width(line.row)
            self._read_match(place, line)
        else:
            self._read_membership(cells)

    def _check_width(self, row: list[str]) -> None:
        """A separator inside a name, with no quotation marks, shifts every cell after it."""
        is_checked = self.header and not (self.layout.by_hand or self.sheet.name)
        if is_checked and any(row[len(self.header) :]):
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
            licence = cells.get(Column.LICENCE, "")
            if len(licence.upper()) > LONGEST_LICENCE:
                raise ValidationError(
                    _("A licence number has at most %(limit)s characters.")
                    % {"limit": LONGEST_LICENCE}
                )
            self.reading.memberships.append(Membership(club, town, player, licence))
        elif player:
            raise ValidationError(_("%(name)s has no club.") % {"name": player[:60]})

    def _read_match(self, place: Place, line: Line) -> None:
        cells = line.cells
        is_away = self.own_list is not None and self.own_list.turn(cells)
        home, away = intern(cells[Column.HOME]), intern(cells[Column.AWAY])
        if not (name_key(home) and name_key(away)):
            raise ValidationError(_("One of the two clubs is missing."))
        if name_key(home) == name_key(away):
            raise ValidationError(_("%(club)s cannot play itself.") % {"club": home})
        day, hour = self._moment(place, cells)
        self.has_own_dates |= day is not None and cells[Column.DATE] != line.heading.date
        if score := outcome_of(place, cells, self.reading):
            match = Match(place, home, away, score, line.round, day, hour, line.division)
            if self.own_list and self._is_seen_from_the_other_side(match, is_away=is_away):
                return
            self._add(match)
            if not (
                day or cells.get(Column.DATE) or score.state in {State.POSTPONED, State.CANCELLED}
            ):
                self.undated.append(place)

    def _moment(self, place: Place, cells: dict[Column, str]) -> tuple[date | None, time | None]:
        day, hour = None, None
        written_date, written_time = cells.get(Column.DATE, ""), cells.get(Column.TIME, "")
        if bare(written_date).strip("0") and not remark_in(written_date):
            # Which order is meant is settled once every row has been seen.
            day, hour = dates.read_in_either_order(written_date)
            self.written_dates[place] = written_date
        if bare(written_time) and not remark_in(written_time):
            hour = dates.read_time(written_time)
        if hour and not hour.tzinfo and self.is_in_utc:
            hour = hour.replace(tzinfo=UTC)
        return day, hour

    @staticmethod
    def _identity(match: Match) -> Match:
        return Match(NOWHERE, name_key(match.home), name_key(match.away), *match[3:])

    def _is_seen_from_the_other_side(self, match: Match, *, is_away: bool) -> bool:
        """A list of several teams has a match between two of them once for each."""
        identity = self._identity(match)
        if self.unmirrored[identity, not is_away]:
            self.unmirrored[identity, not is_away] -= 1
            return True
        self.unmirrored[identity, is_away] += 1
        return False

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
