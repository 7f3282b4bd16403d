"""Finding each sheet's header and columns, and asking about those that are in doubt."""

from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.spreadsheets.columns import (
    GOALS,
    OWN_GOALS,
    SIDES,
    Column,
    Layout,
    bare,
)
from leagues.spreadsheets.contents import Question
from leagues.spreadsheets.recognition import details, results, sides
from leagues.spreadsheets.recognition.board import Board, Given
from leagues.spreadsheets.recognition.clues import Clue, clues_of
from leagues.spreadsheets.recognition.header import ROWS_LOOKED_AT, header_row, width_of
from leagues.spreadsheets.recognition.profiles import Profile
from leagues.spreadsheets.sheets import Sheet

NO_COLUMN = "none"

LaidOut = tuple[Sheet, Layout | None]


def lay_out(
    sheets: list[Sheet], answers: Mapping[str, str], by_hand: Layout | None = None
) -> list[LaidOut]:
    """The user's own columns hold for the main sheet, and for those that have its headings."""
    found = [(sheet, find_layout(sheet.rows)) for sheet in sheets]
    given = {role: answers[key] for role in Column if (key := f"column:{role}") in answers}
    if not (given or by_hand) or not sheets:
        return found
    main, its_layout = main_sheet(found)
    headings = its_layout and its_layout.headings(main.rows)
    return [
        (sheet, by_hand or find_layout(sheet.rows, given))
        if sheet is main or (layout and layout.headings(sheet.rows) == headings)
        else (sheet, layout)
        for sheet, layout in found
    ]


def main_sheet(sheets: list[LaidOut]) -> LaidOut:
    def rank(laid_out: LaidOut) -> tuple[bool, bool, int]:
        sheet, layout = laid_out
        has_matches = bool(layout and layout.has_matches)
        return has_matches and names_both_sides(layout), has_matches, len(sheet.rows)

    return max(sheets, key=rank)


def names_both_sides(layout: Layout | None) -> bool:
    """Its columns name both sides of a match, whatever else may be asked."""
    return layout is not None and all(side in layout.columns for side in layout.sides)


def find_layout(rows: list[list[str]], given: Mapping[Column, str] | None = None) -> Layout | None:
    """`given` names columns by their heading or their number."""
    given = given or {}
    header = header_row(rows, [text for text in given.values() if not _is_a_place(text)])
    headings = rows[header] if header >= 0 else []
    body = [row for row in rows[header + 1 :] if width_of(row) > 1 and row != headings]
    width = max(len(headings), max(map(len, body), default=0))
    padded = headings + [""] * (width - len(headings))
    profiles = [
        Profile(index, heading, clues, body)
        for index, (heading, clues) in enumerate(zip(padded, clues_of(padded), strict=True))
    ]
    layout = _recognise(header, profiles, {role: _index(given[role], padded) for role in given})
    return layout if layout.is_usable else None


def _recognise(header: int, profiles: list[Profile], given: Given) -> Layout:
    board = Board(profiles, given)
    sides.find_sides(board)
    if Layout(header, board.columns, doubts=board.doubts).has_matches:
        results.find_result(board)
        details.find_moment(board)
        details.find_the_rest(board)
    else:
        board.take(Column.CLUB, sides.club_columns(board))
        licences = board.headed(Clue.LICENCE, Clue.NUMBER | Clue.PLAYER)
        board.take(Column.LICENCE, licences[:1])
        for role, clue in ((Column.TOWN, Clue.TOWN), (Column.PLAYER, Clue.PLAYER)):
            board.take(role, board.headed(clue, Clue.NAME)[:1])
    return Layout(header, board.columns, doubts=board.doubts)


def _is_a_place(text: str) -> bool:
    return text == NO_COLUMN or (text.isdecimal() and len(text) < 4)


def _index(text: str, headings: list[str]) -> int | None:
    if text == NO_COLUMN:
        return None
    if _is_a_place(text) and 1 <= int(text) <= len(headings):
        return int(text) - 1
    places = [index for index, each in enumerate(headings) if each == text] or [
        index for index, each in enumerate(headings) if bare(each) == bare(text) != ""
    ]
    if len(places) != 1:
        remark = _("No one column is headed “%(heading)s”. Give its number, from 1 to %(last)s.")
        raise ValidationError(remark % {"heading": text[:40], "last": len(headings)})
    return places[0]


def check(layout: Layout) -> None:
    if len(set(layout.columns.values())) < len(layout.columns):
        raise ValidationError(_("One column cannot hold two things."))
    if Column.OPPONENT in layout.columns and {*SIDES} & {*layout.columns}:
        raise ValidationError(_("With a column of opponents, set the other side's to “Club”."))
    if any(len({*pair} & {*layout.columns}) == 1 for pair in (GOALS, OWN_GOALS)):
        raise ValidationError(_("There is a column for one side's goals, but not for the other's."))


def questions_about(sheet: Sheet, layout: Layout) -> list[Question]:
    headings = layout.headings(sheet.rows)
    below = [row for row in sheet.rows[layout.header + 1 :][:ROWS_LOOKED_AT] if width_of(row) > 1]

    def choice(index: int | None) -> tuple[str, str]:
        if index is None:
            return NO_COLUMN, _("None of them")
        heading = headings[index] if index < len(headings) else ""
        is_its_own = heading and not _is_a_place(heading) and headings.count(heading) == 1
        cells = dict.fromkeys(cell[:30] for row in below for cell in row[index : index + 1] if cell)
        name = _("Column %(number)s") % {"number": index + 1}
        label = f"{name}, {heading[:40]}" if heading else name
        return heading if is_its_own else str(index + 1), f"{label} ({', '.join([*cells][:3])})"

    return [
        Question("column", role, _wording(role), dict(map(choice, candidates)))
        for role, candidates in layout.doubts.items()
    ]


def _wording(role: Column) -> str:
    return {
        Column.HOME: _("Which column has the home teams?"),
        Column.AWAY: _("Which column has the away teams?"),
        Column.SCORE: _("Which column has the final scores?"),
        Column.HOME_GOALS: _("Which column has the home teams' goals?"),
        Column.AWAY_GOALS: _("Which column has the away teams' goals?"),
        Column.DATE: _("Which column has the dates of the matches?"),
        Column.OPPONENT: _("Which column has the opponents?"),
        Column.VENUE: _("Which column says whether the club plays at home or away?"),
        Column.GOALS_FOR: _("Which column has the club's own goals?"),
        Column.GOALS_AGAINST: _("Which column has its opponents' goals?"),
        Column.CLUB: _("Which column has the club's own name?"),
    }[role]
