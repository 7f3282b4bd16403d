"""Which columns hold the result: one of scores, or two of goals."""

import re

from leagues.spreadsheets.columns import GOALS, OWN_GOALS, Column, Layout
from leagues.spreadsheets.recognition.board import Board, best, is_plain
from leagues.spreadsheets.recognition.clues import SIDE, Clue
from leagues.spreadsheets.recognition.profiles import Kind, Profile

OF_A_RESULT = SIDE | Clue.TEAM | Clue.GOALS | Clue.SCORE | Clue.FINAL | Clue.LOOSE
COUNTED = Clue.GOALS | Clue.SCORE


def small_numbers(board: Board) -> list[Profile]:
    """Not those that number the rows."""
    numbers = (each for each in board.free(OF_A_RESULT) if each.holds(Kind.SMALL_NUMBER))
    return [
        each
        for each in numbers
        if each.says(COUNTED) or len(each.values) < 7 or max(each.values.values()) > 1
    ]


def find_result(board: Board) -> None:
    if Column.SCORE in board:
        return
    # Where a row may be turned round, only a heading tells whose goals come first.
    may_turn = Column.OPPONENT in board and (Column.VENUE in board or Column.CLUB not in board)
    roles = OWN_GOALS if may_turn else GOALS
    if not any(role in board for role in (*GOALS, *OWN_GOALS)):
        filled = [each for each in board.free(OF_A_RESULT) if not each.is_blank]
        if not (
            _find_headed_result(board, filled, may_turn=may_turn)
            or _find_unheaded_score(board)
            or _find_headed_result(board, board.free(OF_A_RESULT), may_turn=may_turn)
        ):
            _find_any_result(board, roles, may_turn=may_turn)
    _find_other_goals(board)


def _may_count(profile: Profile) -> bool:
    return profile.holds(Kind.SMALL_NUMBER) or profile.is_blank


def _goals_of(side: Clue, among: list[Profile]) -> list[Profile]:
    """A plain heading is believed whatever is below it, so that bad rows are refused."""

    def fits(each: Profile) -> bool:
        if each.says(COUNTED):
            return _may_count(each) or not each.says(Clue.UNKNOWN)
        return _may_count(each) and each.says_only(SIDE & ~Clue.FIRST & ~Clue.SECOND)

    return best(
        (each for each in among if each.says(side) and fits(each)),
        lambda each: (_may_count(each), each.says(COUNTED), *is_plain(each), each.says(Clue.FINAL)),
    )


def _surely_counts(profile: Profile) -> bool:
    return profile.says(COUNTED) and not profile.says(Clue.UNKNOWN)


def _sides_of_goals(*, may_turn: bool) -> list[tuple[tuple[Column, Column], tuple[Clue, Clue]]]:
    numbered = [] if may_turn else [(GOALS, (Clue.HOME | Clue.FIRST, Clue.AWAY | Clue.SECOND))]
    return [(GOALS, (Clue.HOME, Clue.AWAY)), (OWN_GOALS, (Clue.US, Clue.THEM)), *numbered]


def _find_headed_result(board: Board, among: list[Profile], *, may_turn: bool) -> bool:
    # A score that the spreadsheet made a date or a time is still one, to be refused by its row.
    scores = best(
        (
            each
            for each in among
            if each.says(COUNTED) and not each.says(SIDE)
            if each.holds(Kind.SCORE | Kind.DATE | Kind.TIME) or each.is_blank
        ),
        lambda each: (
            not each.says(Clue.UNKNOWN),
            each.says(Clue.FINAL),
            not each.says(Clue.LOOSE),
        ),
    )
    for roles, sides in _sides_of_goals(may_turn=may_turn):
        first, second = (_goals_of(side, among) for side in sides)
        are_plain = all(_surely_counts(each) and _may_count(each) for each in (*first, *second))
        if first and second and first != second and (are_plain or not scores):
            if any(each.says(Clue.UNKNOWN) for each in (*first, *second)):
                board.ask(roles[0], first, or_none=True)
                return roles[0] in board
            return board.take(roles[0], first) and board.take(roles[1], second)
    return (not may_turn and _find_twin_goals(board, among)) or board.take(Column.SCORE, scores)


def _find_twin_goals(board: Board, among: list[Profile]) -> bool:
    """“Goals” twice, or “Score” over two columns, follow the order of the sides."""
    counts = list(filter(_may_count, among))
    twins = [each for each in counts if each.says(COUNTED) and each.says_only(COUNTED)]
    if len(twins) == 1 and not twins[0].is_blank:
        twins += [each for each in counts if each.index == twins[0].index + 1 and not each.heading]
    sides = [board.columns.get(role) for role in Layout(0, board.columns).sides]
    if len(twins) != 2 or sides[0] is None or sides[1] is None:
        return False
    for role, each in zip(GOALS, twins if sides[0] < sides[1] else twins[::-1], strict=True):
        board.take(role, [each])
    return True


def _find_unheaded_score(board: Board) -> bool:
    scores = [each for each in board.free(OF_A_RESULT) if each.holds(Kind.SCORE)]
    if Column.SCORE in board.given or not scores:
        return False
    # “1-2” and “3-4” may be tables or pairings, but a nil or a draw is a score.
    is_sure = any(re.search(r"\b0\b|^(\d+)\D+\1$", cell) for cell in scores[0].values)
    has_rivals = len(small_numbers(board)) > 1 or any(
        each.says(COUNTED) and each.is_blank for each in board.free(OF_A_RESULT)
    )
    if len(scores) == 1 and is_sure and not (has_rivals or scores[0].holds(Kind.TIME)):
        return board.take(Column.SCORE, scores)
    board.ask(Column.SCORE, scores, or_none=True)
    return True


def _find_any_result(board: Board, roles: tuple[Column, Column], *, may_turn: bool) -> None:
    for pair, sides in _sides_of_goals(may_turn=may_turn):
        for role, side in zip(pair, sides, strict=True):
            headed = _goals_of(side, board.free(OF_A_RESULT))
            if board.take(role, list(filter(_surely_counts, headed))):
                return
    if len(numbers := small_numbers(board)) > 1:
        board.ask(roles[0], numbers, or_none=True)
    else:  # whatever it holds, so that its rows are refused rather than left without a result
        board.take(Column.SCORE, board.headed(Clue.SCORE, Clue.FINAL | Clue.LOOSE)[:1])


def _find_other_goals(board: Board) -> None:
    for pair in (GOALS, OWN_GOALS):
        for known, other in (pair, pair[::-1]):
            if known in board.columns and other not in board:
                rest = small_numbers(board)
                headed = [each for each in board.free(OF_A_RESULT) if each.says(COUNTED)]
                headed = [each for each in headed if each in rest or each.is_blank]
                if headed or known in board.given:
                    board.take(other, best(headed, is_plain) or rest)
                else:
                    board.ask(other, rest)
