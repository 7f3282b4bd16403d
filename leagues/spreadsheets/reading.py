"""From a file's sheets to the matches, clubs and players that they list."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.rules.names import name_key
from leagues.spreadsheets import columns, date_order
from leagues.spreadsheets.cells import read_sheets
from leagues.spreadsheets.columns import Column, Layout
from leagues.spreadsheets.contents import Match, Place, Question, Reading
from leagues.spreadsheets.outcomes import AS_WRITTEN, LEAVE_OUT
from leagues.spreadsheets.remarks import State
from leagues.spreadsheets.rows import SheetReader
from leagues.spreadsheets.sheets import Sheet

MOST_QUESTIONS = 100
EVERY_SHEET = "*"


def read_file(data: bytes, answers: Mapping[str, str] | None = None) -> Reading:
    sheets = read_sheets(data)
    return read([(sheet, columns.find_layout(sheet.rows)) for sheet in sheets], answers)


def read(
    sheets: list[tuple[Sheet, Layout | None]], answers: Mapping[str, str] | None = None
) -> Reading:
    """Read every sheet that has a layout. Raises a ValidationError that lists the bad rows."""
    reading = Reading(answers or {})
    reading.warnings += [
        _("The sheet “%(name)s” is hidden, and was left out.") % {"name": sheet.name}
        for sheet, _layout in sheets
        if sheet.is_hidden
    ]
    filled = [(sheet, layout) for sheet, layout in sheets if not sheet.is_empty]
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
    written_dates: dict[Place, str] = {}
    for sheet, layout in filled:
        # Beside a sheet of matches, a bare list of clubs is the workbook's own league table.
        if layout and (
            not has_matches or {Column.HOME, Column.PLAYER, Column.TOWN} & {*layout.columns}
        ):
            reader = SheetReader(sheet, layout, reading, named=len(filled) > 1)
            reader.read()
            written_dates |= reader.written_dates
        else:
            reading.warnings.append(
                _("The sheet “%(name)s” has no header that we know, and was left out.")
                % {"name": sheet.name}
            )
    if not (reading.matches or reading.memberships or reading.questions):
        raise ValidationError(_("There is nothing below the header."))
    date_order.settle(reading, written_dates)
    _choose_among_leagues(reading)
    _settle_replayed_postponements(reading)
    if len(reading.open_questions) > MOST_QUESTIONS:
        limit = _("More than %(limit)s rows are unclear. Mend the file, or ignore its remarks.")
        raise ValidationError([limit % {"limit": MOST_QUESTIONS}, reading.open_questions[0].text])
    return reading


def _clubs(match: Match) -> tuple[str, str]:
    return name_key(match.home), name_key(match.away)


def _choose_among_leagues(reading: Reading) -> None:
    """Sheets that have no club in common are most likely divisions."""
    clubs_on: defaultdict[str, set[str]] = defaultdict(set)
    for match in reading.matches:
        clubs_on[match.place.sheet].update(_clubs(match))
    leagues: dict[tuple[str, ...], set[str]] = {}
    for sheet, clubs in clubs_on.items():
        joined = [sheets for sheets in leagues if leagues[sheets] & clubs]
        name = (*(each for sheets in joined for each in sheets), sheet)
        leagues[name] = clubs.union(*map(leagues.pop, joined))
    if len(leagues) < 2:
        return
    choices = {sheets[0]: ", ".join(sheets) for sheets in leagues}
    choices[EVERY_SHEET] = _("All of them, as one competition")
    text = _("Some sheets have no club in common. Which are this competition's?")
    answer = reading.ask(Question("only", "", text, choices))
    for sheets, clubs in leagues.items():
        if answer not in {"", EVERY_SHEET, sheets[0]}:
            places = {each.place.key for each in reading.matches if each.place.sheet in sheets}
            reading.matches = [each for each in reading.matches if each.place.sheet not in sheets]
            reading.memberships = [m for m in reading.memberships if name_key(m.club) not in clubs]
            reading.questions = [each for each in reading.questions if each.subject not in places]


def _settle_replayed_postponements(reading: Reading) -> None:
    """A postponed row, and a later one for the same match, must not count as two."""
    played = Counter(
        _clubs(each) for each in reading.matches if each.score.state is not State.POSTPONED
    )
    clubs_meet_again = any(times > 1 for times in played.values())
    postponed: dict[tuple[str, str], Match] = {}
    replayed = set()
    for match in reading.matches:
        earlier = postponed.pop(_clubs(match), None)
        if match.score.state is State.POSTPONED:
            postponed[_clubs(match)] = match
        if earlier and _is_a_replay(reading, earlier, match, clubs_meet_again=clubs_meet_again):
            replayed.add(earlier.place)
    reading.matches = [each for each in reading.matches if each.place not in replayed]


def _is_a_replay(reading: Reading, earlier: Match, later: Match, *, clubs_meet_again: bool) -> bool:
    facts = {"match": f"{earlier.home} – {earlier.away}", "row": later.place.row}
    same_round = earlier.round == later.round
    if same_round and (earlier.round or not clubs_meet_again):
        remark = _("%(match)s was postponed, and is read from row %(row)s instead.") % facts
        reading.warnings.append(earlier.place.about(remark))
        return True
    if clubs_meet_again and not same_round:
        return False
    text = _("%(match)s is postponed, and comes again in row %(row)s. Is that the same match?")
    choices = {LEAVE_OUT: _("The same match"), AS_WRITTEN: _("Two matches")}
    question = Question("row", earlier.place.key, earlier.place.about(text % facts), choices)
    is_asked = any(each.key == question.key for each in reading.questions)
    return not is_asked and reading.ask(question) == LEAVE_OUT
