"""Which columns name the two sides: home and away, or a club and its opponents."""

from itertools import combinations

from leagues.spreadsheets.columns import GOALS, OWN_GOALS, SIDES, Column
from leagues.spreadsheets.recognition import marks
from leagues.spreadsheets.recognition.board import MOST_CANDIDATES, Board, best, is_plain
from leagues.spreadsheets.recognition.clues import SIDE, Clue
from leagues.spreadsheets.recognition.profiles import Kind, Profile
from leagues.spreadsheets.recognition.results import OF_A_RESULT, small_numbers

OF_A_TEAM = SIDE | Clue.TEAM | Clue.NAME | Clue.PLAYER


def club_columns(board: Board) -> list[Profile]:
    headed = board.headed(Clue.TEAM | Clue.US, Clue.NAME)
    return best((each for each in headed if len(each.heading) > 1), _as_a_side)


def _as_a_side(profile: Profile) -> tuple[bool, ...]:
    is_named, is_a_team = profile.holds(Kind.TEXT), profile.says(Clue.TEAM)
    return is_named, not profile.says(Clue.UNKNOWN), profile.says(Clue.HOME | Clue.AWAY), is_a_team


def _headed_as(board: Board, side: Clue) -> list[Profile]:
    """Not “Home kit”, nor a roster's “Player 1”."""
    has_clubs = bool(board.headed(Clue.TEAM, Clue.NAME))

    def fits(each: Profile) -> bool:
        if each.says(Clue.HOME) and each.says(Clue.AWAY):
            return False
        if each.says(Clue.TEAM):
            return True
        if each.says(Clue.UNKNOWN) or len(each.heading) == 1:
            return False
        return each.says(Clue.HOME | Clue.AWAY | Clue.THEM) or not (
            has_clubs or each.says_only(SIDE)
        )

    sides = (each for each in board.free(OF_A_TEAM) if each.says(side) and fits(each))
    return best(sides, _as_a_side)


def find_sides(board: Board) -> None:
    texts = [each for each in board.free(OF_A_TEAM) if each.holds(Kind.TEXT)]
    texts = [each for each in texts if not marks.is_a_column_of_venues(each)]
    them = [each for each in _headed_as(board, Clue.THEM) if each in texts]
    ticks = _ticks(board)
    if them or ticks:
        texts = [each for each in texts if each in them or not _marks_a_side(each, them)]
    home, away = (
        [each for each in _headed_as(board, side) if each in texts and each not in them]
        for side in (Clue.HOME | Clue.FIRST, Clue.AWAY | Clue.SECOND)
    )
    if Column.OPPONENT in board or Column.VENUE in board:
        _find_own_list(board, them, texts)
    elif any(side in board for side in SIDES) or (home and away):
        board.take(Column.HOME, home)
        board.take(Column.AWAY, away or them)
        _find_other_side(board, texts)
    elif them:
        board.take(Column.CLUB, home)
        _find_own_list(board, them, texts)
    elif away and (clubs := [each for each in club_columns(board) if each in texts]):
        board.take(Column.HOME, clubs)
        board.take(Column.AWAY, away)
    else:
        _find_unheaded_sides(board, texts, home, away)


def _find_unheaded_sides(
    board: Board, texts: list[Profile], home: list[Profile], away: list[Profile]
) -> None:
    clubs = [each for each in club_columns(board) if each in texts]
    full = [each for each in texts if each.is_mostly_filled][: 2 * MOST_CANDIDATES]
    others = [each for each in full if each not in clubs]
    facing = [each for a, b in combinations(full, 2) if a.faces(b) for each in (a, b)]
    has_scores = any(role in board for role in (Column.SCORE, *GOALS, *OWN_GOALS)) or any(
        each.holds(Kind.SCORE) for each in board.free(OF_A_RESULT)
    )
    has_dates = any(each.holds(Kind.DATE) for each in board.profiles)
    has_goals = len(small_numbers(board)) > 1
    looks_like_matches = has_scores or has_dates or has_goals
    possible_ticks = _possible_ticks(board, in_words=True)
    has_people = board.headed(Clue.PLAYER | Clue.NAME | Clue.TOWN)
    is_played = has_scores or (has_dates and (has_goals or possible_ticks) and not has_people)
    is_a_roster = clubs and not (is_played or {*clubs} & {*facing})
    # With no names below them, “Home” and “Away” may head clubs that are numbers.
    either = Clue.HOME | Clue.FIRST, Clue.AWAY | Clue.SECOND | Clue.THEM
    numbered = [_headed_as(board, side) for side in either]
    if others and facing and _venues(board):  # H and A may as well say who won
        board.ask(Column.VENUE, _venues(board), or_none=True)
    elif others and (_venues(board) or (_ticks(board) and looks_like_matches)):
        _find_own_list(board, [], others)
    elif is_a_roster:
        return
    elif others and not (home or away) and possible_ticks:
        board.ask(Column.VENUE, possible_ticks, or_none=True)
    elif all(numbered) and not (facing or ((home or away) and len(full) > 1)):
        board.take(Column.HOME, numbered[0])
        board.take(Column.AWAY, numbered[1])
    elif facing or (len(full) > 1 and (looks_like_matches or home or away)):
        board.take(Column.HOME, home)
        board.take(Column.AWAY, away)
        if not (home or away):
            candidates = list(dict.fromkeys(facing)) or full
            board.ask(Column.HOME, candidates)
            if len(candidates) > 2:
                board.ask(Column.AWAY, candidates)
        _find_other_side(board, texts)


def _find_other_side(board: Board, texts: list[Profile]) -> None:
    for known, other in (SIDES, SIDES[::-1]):
        if known in board.columns and other not in board:
            rest = [each for each in board.free() if each in texts]
            facing = [each for each in rest if each.faces(board[known])]
            if facing or known in board.given:
                board.take(other, facing or rest)
            else:
                board.ask(other, rest)


def _venues(board: Board) -> list[Profile]:
    if Column.VENUE in board.given:
        return []
    return [each for each in board.free(SIDE | Clue.PLACE) if marks.is_a_column_of_venues(each)]


def _marks_a_side(profile: Profile, them: list[Profile]) -> bool:
    """It is headed “Home” or “Away”, but holds ticks or letters rather than clubs."""
    has_longer_names = any(len(name) > 1 for each in them for name in each.values)
    is_lettered = has_longer_names and marks.is_a_column_of_letters(profile)
    is_marked = is_lettered or marks.is_a_column_of_ticks(profile)
    return profile.says(Clue.HOME | Clue.AWAY) and not profile.says(Clue.TEAM) and is_marked


def _ticks(board: Board) -> list[Profile]:
    """Not two columns of goals that are all 0 or 1, nor clubs called X and Y."""
    if Column.VENUE in board.given:
        return []
    headed = [each for each in board.free(SIDE | Clue.PLACE) if each.says(Clue.HOME | Clue.AWAY)]
    names = (name for each in board.profiles if each.holds(Kind.TEXT) for name in each.values)
    are_clubs = not board.headed(Clue.THEM) and all(len(name) == 1 for name in names)
    if are_clubs or sum(each.holds(Kind.SMALL_NUMBER) for each in headed) > 1:
        return []
    ticked = [each for each in headed if each.values and marks.is_a_column_of_ticks(each)]
    return best(ticked, lambda each: (each.says(Clue.HOME), is_plain(each)))[:1]


def _possible_ticks(board: Board, *, in_words: bool) -> list[Profile]:
    """Under a heading that does not say what they mean. 0 and 1 are not words."""
    return [
        each
        for each in board.free(Clue.PLACE)
        if Column.VENUE not in board.given and marks.is_a_column_of_ticks(each)
        if any(map(marks.is_ticked, each.values))
        if not each.holds(Kind.SMALL_NUMBER) or (not in_words and len(each.values) > 1)
    ]


def _repeats(profile: Profile) -> bool:
    """As the names of a club's few teams do."""
    return profile.is_mostly_filled and 3 * len(profile.values) <= 2 * sum(profile.values.values())


def _find_own_list(board: Board, them: list[Profile], texts: list[Profile]) -> None:
    lettered = [each for each in board.headed(Clue.HOME) if marks.is_a_column_of_letters(each)]
    unticked = [each for each in board.headed(Clue.HOME) if not each.values]
    if len(board.headed(Clue.HOME | Clue.AWAY)) > 1:  # for goals still to come
        unticked = []
    board.take(Column.VENUE, _venues(board) or _ticks(board) or lettered or unticked)
    clubs = [each for each in club_columns(board) if each.says(Clue.TEAM) or each in texts]
    board.take(Column.CLUB, clubs)
    board.take(Column.OPPONENT, them or [each for each in board.free() if each in texts])
    if Column.OPPONENT in board.columns:
        rest = [each for each in board.free() if each in texts]
        opponents = board[Column.OPPONENT]
        names = [each for each in rest if not them or each.faces(opponents) or _repeats(each)]
        board.ask(Column.CLUB, names, or_none=True)
        places = board.headed(Clue.PLACE) if Column.VENUE not in board.given else []
        board.take(Column.VENUE, [each for each in places if marks.shows_venues(each, opponents)])
    board.ask(Column.VENUE, _possible_ticks(board, in_words=False), or_none=True)
    outcomes = filter(marks.is_a_column_of_outcomes, board.free(Clue.SCORE | Clue.LOOSE))
    board.take(Column.WON_OR_LOST, list(outcomes)[:1])
