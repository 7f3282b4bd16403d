"""Scores, and the words that stand in for them."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.rules.outcomes import Verdict, verdict_of
from leagues.spreadsheets.columns import heading_key
from leagues.spreadsheets.dates import month_named


class State(StrEnum):
    TO_COME = "to_come"
    POSTPONED = "postponed"
    CANCELLED = "cancelled"
    PLAYED = "played"
    FORFEIT = "forfeit"
    CONCEDED = "conceded"
    AWARDED = "awarded"


class Score(NamedTuple):
    state: State
    verdict: Verdict | None = None
    goals: tuple[int, int] | None = None
    """None for a forfeit that is to have the competition's forfeit score."""


class Remark(NamedTuple):
    state: State
    verdict: Verdict | None = None


_WORDS = {
    Remark(State.TO_COME): "v, vs, x, tbd, tbc, tba, à fixer, à définir,"
    "à venir, à jouer, to come, na, null, none, nan",
    Remark(State.POSTPONED): "reporté, reportée, match reporté, report, rep, remis, postponed,"
    "p, pp, ppd, pst, postp",
    Remark(State.CANCELLED): "annulé, annulée, match annulé, cancelled, canceled, void",
    Remark(State.PLAYED): "joué, terminé, played, finished, ft, ap, aet",
    Remark(
        State.FORFEIT
    ): "forfait, par forfait, forfeit, forfeited, by forfeit, f, ff, wo, walkover",
    Remark(State.FORFEIT, Verdict.AWAY): "forfait domicile, home forfeit",
    Remark(State.FORFEIT, Verdict.HOME): "forfait extérieur, forfait visiteur, away forfeit",
    Remark(State.FORFEIT, Verdict.BOTH_LOSE): "double forfait, double forfeit",
    Remark(State.CONCEDED): "abandon, given up, conceded",
    Remark(State.AWARDED): "tapis vert, sur tapis vert, awarded, awd",
    Remark(State.PLAYED, Verdict.HOME): "victoire domicile, home win",
    Remark(State.PLAYED, Verdict.AWAY): "victoire extérieur, away win",
    Remark(State.PLAYED, Verdict.DRAW): "match nul, nul, draw",
}
_REMARKS = {
    heading_key(word): remark for remark, words in _WORDS.items() for word in words.split(",")
}
_GOALS = r"(\d{1,3}|f|ff|forfait)"
_SCORE = re.compile(rf"{_GOALS}\s*(?:[-‐‑–—−:]|à|a|to)\s*{_GOALS}(?![\d/:-])(.*)")
_CLOCK = re.compile(r"\d\d?:\d\d(:\d\d)?( ?[ap]m)?")
_DATE = re.compile(r"\d\d?/\d\d?(/\d+)?|\d+[-./]\d+[-./]\d+( .*)?|[34]\d{4}")


def remark_in(text: str) -> Remark | None:
    return _REMARKS.get(heading_key(text)) if text else None


def gist_of(text: str, home: str, away: str) -> str:
    """The words that we know for what a free remark says, such as “Forfait de Cluny”, if any."""
    if not text or remark_in(text):
        return text
    key = heading_key(text)
    if re.search("forfait|forfeit|walkover", key):
        named = [
            heading_key(team) in re.sub("forfait(de|du)?|forfeit(ed)?(by)?", "", key)
            for team in (home, away)
        ]
        if named[0] != named[1]:
            return "home forfeit" if named[0] else "away forfeit"
        return "forfeit"
    if re.search("annul|cancel|arejouer", key):
        return "cancelled"
    return "postponed" if re.search("reporte|postpone", key) else ""


@lru_cache(maxsize=4096)
def read_score(text: str, status: str = "") -> Score:
    """`status` is a column of free remarks, of which only the words that we know are heeded."""
    text = text.lower().lstrip("'")
    remark = remark_in(status)
    if text in {"f-f", "f - f", "ff-ff"}:
        return Score(State.FORFEIT, Verdict.BOTH_LOSE, (0, 0))
    if not heading_key(text) or remark_in(text):
        return _without_goals(remark if remark and remark.verdict else remark_in(text) or remark)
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
    return _with_goals((int(home), int(away)), remark_in(suffix) or remark)


def read_goals(home: str, away: str, status: str = "") -> Score:
    """The same, for goals in two columns."""
    home, away = (re.sub(r"^'?(\d+)([.,]0+)?(E\+00)?$", r"\1", cell) for cell in (home, away))
    cells = [cell for cell in (home, away) if heading_key(cell)]
    forfeits = [remark_in(cell) == Remark(State.FORFEIT) for cell in (home, away)]
    if any(forfeits):
        return _forfeit_marked_by_a_letter(
            *("f" if f else c for f, c in zip(forfeits, (home, away), strict=True))
        )
    if all(remark_in(cell) for cell in cells):
        return read_score(cells[0] if cells else "", status)
    if len(cells) == 1:
        raise ValidationError(_("The goals of one side are missing."))
    for cell in cells:
        if not (cell.isdecimal() and len(cell) <= 3):
            raise ValidationError(_("“%(text)s” is not a number of goals.") % {"text": cell[:40]})
    return read_score(f"{home}-{away}", status)


def _without_goals(remark: Remark | None) -> Score:
    if remark is None or remark.state in {State.TO_COME, State.POSTPONED, State.CANCELLED}:
        return Score(remark.state if remark else State.TO_COME)
    if remark.state is not State.FORFEIT:
        raise ValidationError(_("The match is marked as played, but it has no score."))
    if remark.verdict is None:
        raise _whose_forfeit()
    return Score(*remark)


def _with_goals(goals: tuple[int, int], remark: Remark | None) -> Score:
    if remark and remark.state is State.POSTPONED and goals == (0, 0):
        raise _contradiction()
    if remark is None or remark.state in {State.TO_COME, State.POSTPONED}:
        # A match that has a score was played in the end, whatever was noted before.
        return Score(State.PLAYED, verdict_of(*goals), goals)
    if remark.state is State.CANCELLED:
        return Score(State.CANCELLED)
    verdict = remark.verdict or verdict_of(*goals)
    if remark.state is State.FORFEIT and verdict is Verdict.DRAW:
        raise _whose_forfeit()
    if remark.state is State.FORFEIT and verdict_of(*goals) not in {verdict, Verdict.DRAW}:
        raise _contradiction()
    return Score(remark.state, verdict, goals)


def _forfeit_marked_by_a_letter(home: str, away: str) -> Score:
    home_forfeits, away_forfeits = home.startswith("f"), away.startswith("f")
    if home_forfeits and away_forfeits:
        return Score(State.FORFEIT, Verdict.BOTH_LOSE, (0, 0))
    awarded = away if home_forfeits else home
    goals = (0, int(awarded)) if awarded.isdecimal() and len(awarded) <= 3 else None
    if home_forfeits:
        return Score(State.FORFEIT, Verdict.AWAY, goals)
    return Score(State.FORFEIT, Verdict.HOME, goals and goals[::-1])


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


def _whose_forfeit() -> ValidationError:
    return ValidationError(
        _("It does not say who forfeited. Write “3-0 forfeit”, “0-3 forfeit” or “double forfeit”.")
    )


def _contradiction() -> ValidationError:
    return ValidationError(_("The score and the remark beside it do not agree."))
