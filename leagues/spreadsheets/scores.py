"""Scores, and what they come to with the remarks beside them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.rules.outcomes import Verdict, verdict_of
from leagues.spreadsheets.columns import bare
from leagues.spreadsheets.dates import month_named
from leagues.spreadsheets.remarks import Remark, State, remark_in

Goals = tuple[int, int]

_GOALS = r"(\d{1,3}|f|ff|forfait)"
_SCORE = re.compile(rf"{_GOALS}\s*(?:[-‐‑–—−:/]|à|a|to)\s*{_GOALS}(?![\d/:-])(.*)")
_CLOCK = re.compile(r"\d\d?:\d\d(:\d\d)?( ?[ap]m)?")
# “1/3” is a score, but a spreadsheet that made it a date shows “01/03”.
_DATE = re.compile(r"0\d/\d\d?|\d\d?/0\d|\d+[-./]\d+[-./]\d+( .*)?|[34]\d{4}")


class Score(NamedTuple):
    state: State
    verdict: Verdict | None = None
    goals: tuple[int, int] | None = None
    """None for a forfeit that is to have the competition's forfeit score."""


class Written(NamedTuple):
    """What is in a row's score cells."""

    goals: Goals | None = None
    remark: Remark | None = None


@lru_cache(maxsize=4096)
def read_score(text: str) -> Written:
    text = text.lower().lstrip("'")
    if text in {"f-f", "f - f", "ff-ff"}:
        return _forfeit_marked_by_a_letter("f", "f")
    if not bare(text) or remark_in(text):
        return Written(remark=remark_in(text))
    _refuse_if_mangled(text)
    found = _SCORE.fullmatch(text)
    if found is None:
        raise _not_a_score(text)
    home, away, suffix = found.groups()
    if not (home.isdecimal() and away.isdecimal()):
        return _forfeit_marked_by_a_letter(home, away)
    # A half-time score in brackets says nothing about the result.
    suffix = re.sub(r"\(\s*\d+\s*[-–:]\s*\d+\s*\)", "", suffix).strip()
    if suffix and not remark_in(suffix):
        raise _not_a_score(text)
    return Written((int(home), int(away)), remark_in(suffix))


def is_a_score(text: str) -> bool:
    try:
        return read_score(text).goals is not None
    except ValidationError:
        return False


def turned(score: str) -> str:
    """“3-1” for “1-3”."""
    return _SCORE.sub(r"\2-\1\3", score.lower(), count=1)


@lru_cache(maxsize=4096)
def read_goals(home: str, away: str) -> Written:
    """The same, for goals in two columns."""
    home, away = (re.sub(r"^'?(\d+)([.,]0+)?(E\+00)?$", r"\1", cell) for cell in (home, away))
    cells = [cell for cell in (home, away) if bare(cell)]
    forfeits = [remark_in(cell) == Remark(State.FORFEIT) for cell in (home, away)]
    if any(forfeits):
        return _forfeit_marked_by_a_letter(
            *("f" if f else c for f, c in zip(forfeits, (home, away), strict=True))
        )
    if all(remark_in(cell) for cell in cells):
        return read_score(cells[0] if cells else "")
    if len(cells) == 1:
        raise ValidationError(_("The goals of one side are missing."))
    for cell in cells:
        if not (cell.isdecimal() and len(cell) <= 3):
            raise ValidationError(_("“%(text)s” is not a number of goals.") % {"text": cell[:40]})
    return read_score(f"{home}-{away}")


def combine(goals: Goals | None, remarks: Iterable[Remark]) -> Score | None:
    """None if the remarks disagree with the goals or each other, or name no side that forfeited."""
    said = {each for each in remarks if each.state is not State.TO_COME}
    if goals and any(goals):
        said.discard(Remark(State.POSTPONED))  # it was played in the end
    if len(said) > 1:
        said.discard(Remark(State.PLAYED))
    states, verdicts = {each.state for each in said}, {each.verdict for each in said} - {None}
    if len(states) > 1 or len(verdicts) > 1:
        return None
    state = states.pop() if states else State.PLAYED if goals else State.TO_COME
    remark = Remark(state, verdicts.pop() if verdicts else None)
    return _with_goals(goals, remark) if goals else _without_goals(remark)


def _without_goals(remark: Remark) -> Score | None:
    if remark.state in {State.PLAYED, State.CONCEDED, State.AWARDED}:
        raise ValidationError(_("The match is marked as played, but it has no score."))
    return None if remark == Remark(State.FORFEIT) else Score(*remark)


def _with_goals(goals: Goals, remark: Remark) -> Score | None:
    if remark.state in {State.POSTPONED, State.CANCELLED}:
        return None
    verdict = remark.verdict or verdict_of(*goals)
    fits = verdict is not Verdict.DRAW and (verdict is verdict_of(*goals) or not any(goals))
    return (
        Score(remark.state, verdict, goals) if fits or remark.state is not State.FORFEIT else None
    )


def _forfeit_marked_by_a_letter(home: str, away: str) -> Written:
    home_forfeits, away_forfeits = home.startswith("f"), away.startswith("f")
    if home_forfeits and away_forfeits:
        return Written((0, 0), Remark(State.FORFEIT, Verdict.BOTH_LOSE))
    awarded = away if home_forfeits else home
    goals = (0, int(awarded)) if awarded.isdecimal() and len(awarded) <= 3 else None
    if home_forfeits:
        return Written(goals, Remark(State.FORFEIT, Verdict.AWAY))
    return Written(goals and goals[::-1], Remark(State.FORFEIT, Verdict.HOME))


def _refuse_if_mangled(text: str) -> None:
    if _DATE.fullmatch(text) or any(map(month_named, re.findall(r"[^\W\d]+", text))):
        raise ValidationError(
            _(
                "The spreadsheet turned the score into a date (“%(text)s”). "
                "Format the column as text and type the score again."
            )
            % {"text": text[:40]}
        )
    if _CLOCK.fullmatch(text):
        raise ValidationError(
            _(
                "“%(text)s” looks like a time, perhaps a score that the spreadsheet changed. "
                "Format the column as text and write the score as 3-1."
            )
            % {"text": text}
        )


def _not_a_score(text: str) -> ValidationError:
    return ValidationError(_("“%(text)s” is not a score. Write it as 3-1.") % {"text": text[:40]})
