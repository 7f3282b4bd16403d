"""From a file's sheets to the matches, clubs and players that they list."""

from collections import Counter
from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.rules.names import name_key
from leagues.spreadsheets import date_order, divisions, layouts, non_matches, own_lists, years
from leagues.spreadsheets.cells import read_sheets
from leagues.spreadsheets.columns import Column, Layout
from leagues.spreadsheets.contents import Match, Question, Reading
from leagues.spreadsheets.layouts import LaidOut
from leagues.spreadsheets.outcomes import AS_WRITTEN, LEAVE_OUT
from leagues.spreadsheets.remarks import State
from leagues.spreadsheets.rows import SheetReader
from leagues.spreadsheets.sheets import Sheet

MOST_QUESTIONS = 100


def read_file(
    data: bytes, answers: Mapping[str, str] | None = None, *, may_split: bool = False
) -> Reading:
    reading = Reading(answers or {})
    read(reading, layouts.lay_out(read_sheets(data), reading.answers), may_split=may_split)
    return reading


def read(reading: Reading, sheets: list[LaidOut], *, may_split: bool) -> None:
    """Fill `reading`, as far as its answers allow. Raises a ValidationError for bad rows.

    With `may_split`, the user is offered a competition for each division.
    """
    wanted = _sheets_to_read(reading, sheets)
    for sheet, layout in wanted:
        for question in layouts.questions_about(sheet, layout):
            reading.ask(question)
    if reading.questions:
        return
    owners = [own_lists.owner(reading, layout) for _sheet, layout in wanted]
    named = sum(not sheet.is_empty for sheet, _layout in sheets) > 1
    readers = [
        SheetReader(sheet, layout, reading, club=owner or "?", named=named)
        for (sheet, layout), owner in zip(wanted, owners, strict=True)
    ]
    of_matches = [(each.name, each.lines) for each in readers if each.layout.has_matches]
    non_matches.mark([line for _name, lines in of_matches for line in lines], reading)
    other_clubs = divisions.choose(reading, of_matches, may_split=may_split)
    if other_clubs is None or None in owners:
        return
    for reader in readers:
        reader.read()
    reading.memberships = [m for m in reading.memberships if name_key(m.club) not in other_clubs]
    if not (reading.matches or reading.memberships or reading.questions):
        raise ValidationError([_("There is nothing below the header."), *reading.warnings[:5]])
    written = {place: text for each in readers for place, text in each.written_dates.items()}
    date_order.settle(reading, written)
    title = " ".join(each.title for each in readers)
    years.settle(reading, written, title, optional=not any(each.has_own_dates for each in readers))
    _settle_replayed_postponements(reading)
    if len(reading.open_questions) > MOST_QUESTIONS:
        limit = _("More than %(limit)s rows are unclear. Mend the file, or ignore its remarks.")
        raise ValidationError([limit % {"limit": MOST_QUESTIONS}, reading.open_questions[0].text])


def _sheets_to_read(reading: Reading, sheets: list[LaidOut]) -> list[tuple[Sheet, Layout]]:
    reading.warnings += [
        _("The sheet “%(name)s” is hidden, and was left out.") % {"name": sheet.name}
        for sheet, _layout in sheets
        if sheet.is_hidden
    ]
    filled = [(sheet, layout) for sheet, layout in sheets if not sheet.is_empty]
    if not filled:
        raise ValidationError(_("The file is empty."))
    if not any(layout for _sheet, layout in filled):
        raise NoColumnsError
    main = layouts.main_sheet(filled)[1]

    def is_wanted(layout: Layout) -> bool:
        """Beside plain matches, a list of clubs is their table, and a doubtful sheet is notes."""
        if layout.has_matches:
            return layouts.names_both_sides(layout) or not layouts.names_both_sides(main)
        return not (main and main.has_matches) or bool(
            {Column.PLAYER, Column.TOWN} & {*layout.columns}
        )

    wanted = []
    for sheet, layout in filled:
        if layout and is_wanted(layout):
            wanted.append((sheet, layout))
        else:
            remark = _("No matches or players were found on the sheet “%(name)s”. It was left out.")
            reading.warnings.append(remark % {"name": sheet.name})
    return wanted


class NoColumnsError(ValidationError):
    def __init__(self) -> None:
        super().__init__(
            _(
                "No columns of teams were found. Say which they are, or give the file a row of "
                "headings such as: date, home, away, home_goals, away_goals."
            )
        )


def _clubs(match: Match) -> tuple[str, str, str]:
    return name_key(match.home), name_key(match.away), match.division


def _settle_replayed_postponements(reading: Reading) -> None:
    """A postponed row, and a later one for the same match, must not count as two."""
    played = Counter(
        _clubs(each) for each in reading.matches if each.score.state is not State.POSTPONED
    )
    clubs_meet_again = any(times > 1 for times in played.values())
    postponed: dict[tuple[str, str, str], Match] = {}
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
    return question.key not in reading.questions and reading.ask(question) == LEAVE_OUT
