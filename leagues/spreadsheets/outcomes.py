"""What became of one row's match. A remark never overrides a score, and is never guessed at."""

from django.utils.translation import gettext as _

from leagues.rules.outcomes import Verdict, verdict_of
from leagues.spreadsheets import scores
from leagues.spreadsheets.columns import Column, bare
from leagues.spreadsheets.contents import Place, Question, Reading
from leagues.spreadsheets.remarks import (
    NO,
    YES,
    Remark,
    State,
    remark_in,
    speaks_of_the_outcome,
    understand,
)
from leagues.spreadsheets.scores import Goals, Score, Written

AS_WRITTEN, LEAVE_OUT = "as-written", "leave-out"
MEANINGS = {
    "postponed": Remark(State.POSTPONED),
    "cancelled": Remark(State.CANCELLED),
    "home-forfeit": Remark(State.FORFEIT, Verdict.AWAY),
    "away-forfeit": Remark(State.FORFEIT, Verdict.HOME),
    "double-forfeit": Remark(State.FORFEIT, Verdict.BOTH_LOSE),
}
ROW_ANSWERS = (AS_WRITTEN, *MEANINGS, LEAVE_OUT)


def outcome_of(place: Place, cells: dict[Column, str], reading: Reading) -> Score | None:
    """None for a row that is to be left out."""
    home, away = cells[Column.HOME], cells[Column.AWAY]
    goals, in_the_score = _written(cells)
    texts = _remarks(cells)
    understood = {column: understand(text, home, away) for column, text in texts.items()}
    remarks = [each for each in (in_the_score, *understood.values()) if each]
    score = scores.combine(goals, remarks)
    free = understood.get(Column.REMARKS)
    # A status may say "Home win" against the goals, as ours does for a win on tables.
    overrides = goals and free and free.verdict not in {None, verdict_of(*goals), Verdict.BOTH_LOSE}
    unclear = [text for column, text in texts.items() if not understood[column]]
    is_plain = score is not None and score.state in {State.TO_COME, State.PLAYED}
    if score is None or overrides:
        default = ""
    elif is_plain and any(map(speaks_of_the_outcome, unclear)):
        default = AS_WRITTEN if goals and any(goals) else ""
    else:
        if is_plain and unclear and not goals:
            remark = _("“%(text)s” is not read, and the match is still to come.")
            reading.warnings.append(place.about(remark % {"text": unclear[0][:60]}))
        return score
    answer = reading.ask(_question(place, cells, goals, list(texts.values()), default))
    if answer == LEAVE_OUT:
        return None
    if meaning := MEANINGS.get(answer):
        return Score(*meaning, goals if goals and meaning.verdict is verdict_of(*goals) else None)
    return scores.combine(goals, [])


def _written(cells: dict[Column, str]) -> Written:
    if Column.HOME_GOALS in cells:
        return scores.read_goals(cells[Column.HOME_GOALS], cells[Column.AWAY_GOALS])
    text = cells.get(Column.SCORE, "")
    in_words = not text[:1].isdecimal() and understand(text, cells[Column.HOME], cells[Column.AWAY])
    return Written(remark=in_words) if in_words else scores.read_score(text)


def _remarks(cells: dict[Column, str]) -> dict[Column, str]:
    texts = {column: cells.get(column, "") for column in (Column.STATUS, Column.REMARKS)}
    texts |= {
        each: cells[each] for each in (Column.DATE, Column.TIME) if remark_in(cells.get(each, ""))
    }
    if (key := bare(who := cells.get(Column.FORFEIT, ""))) not in NO:
        is_whole = "forf" in key or remark_in(who)
        texts[Column.FORFEIT] = "forfait" if key in YES else who if is_whole else f"forfait {who}"
    return {column: text for column, text in texts.items() if text and bare(text)}


def _question(
    place: Place, cells: dict[Column, str], goals: Goals | None, texts: list[str], default: str
) -> Question:
    home, away = cells[Column.HOME], cells[Column.AWAY]
    written = (cells.get(each, "") for each in (Column.SCORE, Column.HOME_GOALS, Column.AWAY_GOALS))
    row = ", ".join(filter(None, [f"{home} – {away}", "-".join(filter(None, written)), *texts]))
    labels = (
        _("It ended %(score)s") % {"score": "{}–{}".format(*goals)}
        if goals
        else _("It is still to come"),
        _("Postponed"),
        _("Cancelled"),
        _("%(team)s forfeited") % {"team": home},
        _("%(team)s forfeited") % {"team": away},
        _("Both sides forfeited"),
        _("Leave this row out"),
    )
    text = place.about(_("“%(text)s”. What happened?") % {"text": row[:300]})
    return Question("row", place.key, text, dict(zip(ROW_ANSWERS, labels, strict=True)), default)
