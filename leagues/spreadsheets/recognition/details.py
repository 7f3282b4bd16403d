"""Which columns hold a match's date, time, round, remarks and division."""

import re
from collections import defaultdict

from leagues.spreadsheets import dates
from leagues.spreadsheets.columns import SIDES, Column, bare
from leagues.spreadsheets.recognition.board import Board, best, is_plain
from leagues.spreadsheets.recognition.clues import SIDE, Clue, clues_in
from leagues.spreadsheets.recognition.profiles import Kind, Profile, kinds_of
from leagues.spreadsheets.recognition.results import COUNTED
from leagues.spreadsheets.remarks import State, remark_in, speaks_of_the_outcome

OF_A_MOMENT = Clue.DATE | Clue.TIME | Clue.LOOSE


def find_moment(board: Board) -> None:
    scores = board.doubts.get(Column.SCORE, ())
    dated = [each for each in board.free(~Clue.OTHER & ~COUNTED) if each.index not in scores]
    board.take(Column.DATE, best(filter(_holds_dates, dated), _as_the_date))
    timed = filter(_holds_times, board.free(OF_A_MOMENT | SIDE | Clue.NAME))
    timed_ones = [each for each in timed if each.index not in scores]
    board.take(Column.TIME, best(timed_ones, lambda e: (e.says(Clue.TIME), *is_plain(e)))[:1])


def _is_plainly_dated(profile: Profile) -> bool:
    """Then it is believed whatever it holds, so that bad rows are refused."""
    is_headed = profile.says(Clue.DATE) and profile.says_only(Clue.DATE | Clue.TIME)
    return is_headed and not (profile.holds(Kind.WEEKDAY) or profile.is_blank)


def _holds_dates(profile: Profile) -> bool:
    if profile.says(Clue.DATE):
        is_unfilled = profile.is_blank and profile.says_only(OF_A_MOMENT)
        return is_unfilled or _is_plainly_dated(profile) or profile.mostly(dates.is_a_date)
    # “20.10” is rather a time, and “1/4” a quarter-final.
    is_else = profile.holds(Kind.TIME) or profile.mostly(re.compile(r"1/(2|4|8|16)").fullmatch)
    is_a_note = profile.says(Clue.REMARKS | Clue.STATUS | Clue.ROUND)
    return profile.holds(Kind.DATE) and not (is_else or is_a_note)


def _as_the_date(profile: Profile) -> tuple[bool, ...]:
    is_dated = profile.mostly(dates.is_a_date)
    is_headed = profile.says(Clue.DATE)
    return _is_plainly_dated(profile), is_dated, is_headed, *is_plain(profile)


def _holds_times(profile: Profile) -> bool:
    """With no clue, “12.50” may be a price."""
    is_timed = profile.says(Clue.TIME) or not profile.mostly(lambda cell: "." in cell)
    return profile.clues == Clue.TIME or (is_timed and profile.holds(Kind.TIME))


def find_the_rest(board: Board) -> None:
    rounds = board.headed(Clue.ROUND, Clue.LOOSE | Clue.NUMBER) or [
        each for each in board.free(Clue.ROUND | Clue.LOOSE | Clue.DATE) if each.mostly(_is_a_round)
    ]
    rounds = best(rounds, lambda each: (*is_plain(each), each.holds(Kind.SMALL_NUMBER)))
    board.take(Column.ROUND, rounds[:1])
    board.take(Column.STATUS, board.headed(Clue.STATUS)[:1])
    board.take(Column.REMARKS, board.headed(Clue.REMARKS)[:1])
    board.take(Column.FORFEIT, [each for each in board.free() if each.says(Clue.FORFEIT)][:1])
    unheaded = board.free(Clue.STATUS | Clue.REMARKS | Clue.SCORE | Clue.LOOSE)
    for each in unheaded:
        if any(map(_tells_of_an_unplayed_match, each.values)):
            is_a_status = all(map(remark_in, each.values)) and Column.STATUS not in board
            board.take(Column.STATUS if is_a_status else Column.REMARKS, [each])
    divisions = [each for each in board.free(~Clue.OTHER) if _holds_divisions(board, each)]
    board.take(Column.DIVISION, best(divisions, _as_divisions)[:1])


def _is_a_round(cell: str) -> bool:
    clues = clues_in(cell)
    return Clue.ROUND in clues and bool(re.fullmatch(r"\D{1,12}\d{1,3}", cell))


def _tells_of_an_unplayed_match(cell: str) -> bool:
    remark = remark_in(cell)
    if remark:
        return len(bare(cell)) > 3 and remark.state not in {State.TO_COME, State.PLAYED}
    return speaks_of_the_outcome(cell) and bool(
        re.search("forf|report|postpon|annul|cancel", bare(cell))
    )


def _as_divisions(profile: Profile) -> tuple[bool, bool, bool]:
    return len(profile.values) > 1, profile.holds(Kind.TEXT), profile.says(Clue.DIVISION)


def _holds_divisions(board: Board, profile: Profile) -> bool:
    if profile.says(Clue.DIVISION):
        is_named = profile.holds(Kind.TEXT) or not profile.says(Clue.UNKNOWN)
        return is_named and not profile.says(SIDE | Clue.ROUND | Clue.DATE | COUNTED)
    if not profile.says_only(Clue.UNKNOWN | Clue.NAME) or len(profile.values) < 2:
        return False
    if profile.mostly(lambda cell: Clue.DIVISION in clues_in(cell) and kinds_of(cell) is Kind.TEXT):
        return True
    return profile.is_mostly_filled and _keeps_clubs_apart(board, profile)


def _keeps_clubs_apart(board: Board, profile: Profile) -> bool:
    """Clubs play several matches each, and nearly always under the same value."""
    values_of: defaultdict[str, list[str]] = defaultdict(list)
    for side in SIDES:
        names = board[side].names if side in board.columns else []
        for name, value in zip(names, profile.first_cells, strict=False):
            if name and value:
                values_of[name].append(value)
    regulars = [values for values in values_of.values() if len(values) > 1]
    faithful = sum(len(set(values)) == 1 for values in regulars)
    return 2 * len(regulars) > len(values_of) and 5 * faithful >= 4 * len(regulars)
