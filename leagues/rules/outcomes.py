"""What a finished fixture means for its two teams."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    HOME = "home"
    AWAY = "away"
    DRAW = "draw"
    BOTH_LOSE = "both_lose"


class Outcome(NamedTuple):
    home: int
    away: int | None
    """None for a bye that counts as a win."""
    home_goals: int
    away_goals: int
    verdict: str
    """Kept apart from the goals: a forfeit may be 0-0, and tables won may outweigh goals."""
    forfeit: bool = False
    shows_form: bool = True
    """A bye or a withdrawal's forfeit says nothing of how a team is playing."""


class Scoring(NamedTuple):
    win: int = 3
    draw: int = 1
    loss: int = 0
    forfeit: int = 0


def verdict_of(home: int, away: int) -> Verdict:
    if home == away:
        return Verdict.DRAW
    return Verdict.HOME if home > away else Verdict.AWAY


def conceded_score(own: int, rivals: int, forfeit_goals: int) -> tuple[int, int]:
    """A side that gives up loses by the current score or the forfeit score, whichever is worse."""
    return min((own, rivals), (0, forfeit_goals), key=lambda score: (score[0] - score[1], score[0]))


def fixture_verdict(
    scores: Sequence[tuple[int, int]], verdicts: Sequence[Verdict], *, by_tables: bool
) -> Verdict:
    """Who wins a fixture, given each table's score and verdict."""
    if by_tables or len(scores) == 1:
        return verdict_of(verdicts.count(Verdict.HOME), verdicts.count(Verdict.AWAY))
    return verdict_of(*map(sum, zip(*scores, strict=True)))
