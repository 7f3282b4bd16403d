"""The words that stand beside a score, or in its place. Only plain ones are understood."""

import re
from enum import StrEnum
from typing import NamedTuple

from leagues.rules.outcomes import Verdict
from leagues.spreadsheets.columns import bare


class State(StrEnum):
    TO_COME = "to_come"
    POSTPONED = "postponed"
    CANCELLED = "cancelled"
    PLAYED = "played"
    FORFEIT = "forfeit"
    CONCEDED = "conceded"
    AWARDED = "awarded"


class Remark(NamedTuple):
    state: State
    verdict: Verdict | None = None


YES = {"x", "1", "o", "oui", "y", "yes", "ja", "j", "vrai", "true", "wahr", "waar"}
NO = {"", "0", "n", "non", "no", "nein", "nee", "faux", "false", "falsch", "onwaar"}

_WORDS = {
    Remark(State.TO_COME): "v, vs, x, tbd, tbc, tba, à fixer, à définir,"
    "à venir, à jouer, to come, na, null, none, nan",
    Remark(State.POSTPONED): "reporté, reportée, match reporté, report, rep, remis, postponed,"
    "p, pp, ppd, pst, postp, verlegt, verschoben, uitgesteld",
    Remark(State.CANCELLED): "annulé, annulée, match annulé, cancelled, canceled, void,"
    "abgesagt, afgelast",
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
_REMARKS = {bare(word): remark for remark, words in _WORDS.items() for word in words.split(",")}

# All are matched against a key, which has no spaces, accents or punctuation. {} is a club.
_LOSES = (
    "(forfait(general)?|ff|forfeit|forfeited)(de|du|d|by|of)?{0}",
    "{0}(est|declare|adeclare|fait|afait|perdpar|aperdupar)?(forfait(general)?|ff)",
    "{0}(hasforfeited|forfeit|forfeits|forfeited|(loses|lost)byforfeit)",
)
_WINS = (
    "{0}(gagne|agagne|lemporte|vainqueur)parforfait",
    "victoire(de|du|d)?{0}parforfait|victoireparforfait(de|du|d){0}",
    "{0}(wins|won)by(forfeit|walkover)|walkover(for|to){0}",
)
_OPENINGS = {
    State.POSTPONED: re.compile("(?:match|rencontre)?(?:reportee?|postponed)(?!e?du|from)"),
    State.CANCELLED: re.compile("(?:match|rencontre)?(?:annulee?|cancell?ed)"),
}
_DOUBT = re.compile(r"\b(non?|not|pas|puis|then|mais|but|maintenu\w*|r[ée]tabli\w*|finalement)\b")
# What follows “cancelled” may be what was: a bus, a goal, the bar.
_CAUSE = re.compile(r"\W*$|\s*\(|\W*(pour|cause|faute|suite|le|on|due|because|for)\b")
_OUTCOMES = re.compile(
    r"\b(forf|walk|w ?o\b|annul|cancel|void|report|remis|postpon|rejou|replay|absen|present|show"
    r"|gagn|vainq|victoire|wins?\b|won\b|perd|los[et]|abandon|arret|tapis|award|penalit"
    r"|ff\b|disqual|invers)"
)


def remark_in(text: str) -> Remark | None:
    return _REMARKS.get(bare(text)) if text else None


def speaks_of_the_outcome(text: str) -> bool:
    return bool(_OUTCOMES.search(" ".join(map(bare, re.split(r"\W+", text)))))


def understand(text: str, home: str, away: str) -> Remark | None:
    """The whole text must fit: a keyword alone would misread “Albi wins by forfeit”."""
    if "?" in text and speaks_of_the_outcome(text):
        return None
    if not text or remark_in(text):
        return remark_in(text)
    key, rest = bare(text), _after_the_verb(text).lower()
    for state, opening in _OPENINGS.items():
        is_plain = not _DOUBT.search(rest) and (state is State.POSTPONED or _CAUSE.match(rest))
        if opening.match(key) and is_plain and not speaks_of_the_outcome(rest):
            return Remark(state)
    if not re.search("forf|walkover|ff", key):
        return None
    sides = (home, Verdict.HOME, Verdict.AWAY), (away, Verdict.AWAY, Verdict.HOME)
    verdicts = {
        verdict
        for club, win, loss in sides
        for patterns, verdict in ((_WINS, win), (_LOSES, loss))
        if re.fullmatch("|".join(patterns).format(re.escape(bare(club))), key)
    }
    return Remark(State.FORFEIT, verdicts.pop()) if len(verdicts) == 1 else None


def _after_the_verb(text: str) -> str:
    return re.sub(r"^\W*((match|rencontre)\W+)?\w+", "", text, flags=re.IGNORECASE)
