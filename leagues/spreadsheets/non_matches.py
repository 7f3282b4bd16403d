"""Rows that hold no match: byes, places that a later result will fill, free dates and notes."""

import re
from collections import Counter
from functools import lru_cache

from django.utils.translation import gettext as _

from leagues.spreadsheets.blocks import Line, Name
from leagues.spreadsheets.columns import bare
from leagues.spreadsheets.contents import Question, Reading

TEAMS, PLACEHOLDERS = "teams", "placeholders"
LEGS_OF_A_TIE = 2


_BYE = (
    "exempte?s?|bye|(au )?repos|spielfrei|freilos|vrij|vrijloting|no (game|match|fixture|opponent)"
)
_OUTCOME = (
    "winners?|losers?|runners? up|vainqueurs?|gagnante?s?|perdante?s?|qualifie|finaliste?"
    "|sieger|gewinner|verlierer|winnaar|verliezer"
)
_GROUP = "group|groupe|grp|gr|pool|poule|gruppe|groep"
_TIE = (
    rf"{_GROUP}|match|game|tie|semi|semis|quarter|final|finale|demi|quart|play ?offs?|barrage|spiel"
)
_RANK = (
    r"\d\d? ?(st|nd|rd|th|er|ere|e|eme|nde?|de|ste)?|first|second|third|fourth"
    "|premier|deuxieme|troisieme|quatrieme|erster|zweiter|dritter|eerste|tweede|derde"
)
# Each is matched against a whole name, as plain words with single spaces.
_PATTERNS = {
    Name.BYE: rf"({_BYE}|xx+)( ?\d\d?)?",
    Name.NOTE: "(date |journee |semaine )?libre|free( (date|week|weekend))?|treve( hivernale)?"
    "|relache|vacances( .*)?|(jour )?ferie|pas de match|holidays?|ferien|vakantie|inhaal.*"
    "|(winter|christmas|easter) ?(break|pause|stop)|(matchs? de )?rattrapages?|totals?|totaux",
    Name.UNANNOUNCED: "tb[acd]|t b [acd]|to be (announced|confirmed|decided|determined)|n n"
    "|nnb|n t b|a (determiner|definir|designer|confirmer)|unknown|inconnu",
    Name.PLACEHOLDER: rf"({_OUTCOME}) (.* )?(\w{{0,2}}\d\w*|[a-z]|{_TIE}|\w*finale?)( .*)?"
    rf"|(.* )?(\w{{0,2}}\d\w*|{_TIE}) (.* )?({_OUTCOME})|({_OUTCOME})\d+"
    rf"|((best|meilleur) )?({_RANK}) (\w+ ){{0,2}}({_GROUP})s?( \w{{1,6}})*"
    rf"|(best|meilleur) ({_RANK})( .*)?|({_GROUP}) \w ({_RANK})( place)?"
    "|gruppen(sieger|erster|zweiter).*",
    Name.CODE: rf"({_RANK}) ?[a-l]( ?[a-l]){{0,5}}|[a-l] ?\d|(w|l|v|p|ru) ?(m|qf|sf|df)? ?\d{{1,3}}"
    rf"|[wl]? ?(qf|sf|df|hf|vf) ?\d|({_OUTCOME})( .*)?|({_RANK}) (place|du classement)|seed \d+"
    r"|(.* )?(cup|coupe|tournoi|pokal|beker)( .*)?|(round|tour) \d+",
}


@lru_cache(maxsize=4096)
def _kind_of(name: str) -> Name:
    words = _words(name[:100])
    if not words:
        return Name.UNANNOUNCED if "?" in name else Name.MISSING
    if name == "x":  # a capital is more often a team
        return Name.BYE
    kinds = (kind for kind, pattern in _PATTERNS.items() if re.fullmatch(pattern, words))
    return next(kinds, Name.CLUB)


def _words(text: str) -> str:
    return " ".join(filter(None, map(bare, re.split(r"[\W_]+", text))))


def mark(lines: list[Line], reading: Reading) -> None:
    """Give each line of a file that holds no match its reason."""
    kinds = {name: _kind_of(name) for name in {name for line in lines for name in line.names}}
    unusual = [line for line in lines if not _is_between_clubs(line, kinds)]
    kinds |= dict.fromkeys(_teams_all_the_same(unusual, len(lines), kinds, reading), Name.CLUB)
    for line in unusual:
        found = {kinds[name] for name in line.names}
        line.left_out = Name.NOTE if line.is_a_note else _reason(line, found)


def _is_between_clubs(line: Line, kinds: dict[str, Name]) -> bool:
    home, away = line.names
    return not line.is_a_note and home != away and kinds[home] is kinds[away] is Name.CLUB


def _reason(line: Line, kinds: set[Name]) -> Name | None:
    if Name.BYE in kinds:
        return Name.BYE
    if kinds & {Name.UNANNOUNCED, Name.PLACEHOLDER, Name.CODE}:
        return Name.PLACEHOLDER
    if line.has_goals and not kinds <= {Name.NOTE, Name.MISSING}:
        return None  # a result is never dropped for want of a name: its row is refused
    if Name.MISSING in kinds and re.search(rf"\b({_BYE})\b", _words(" ".join(line.names))):
        return Name.BYE
    is_written_across = line.names[0] == line.names[1]
    return Name.NOTE if is_written_across or kinds & {Name.NOTE, Name.MISSING} else None


def _teams_all_the_same(
    unusual: list[Line], rows: int, kinds: dict[str, Name], reading: Reading
) -> set[str]:
    """A placeholder has no result and one tie, in a file whose teams have other kinds of name."""
    pairs = [line for line in unusual if not line.is_a_note and all(map(bare, line.names))]
    times = Counter(name for line in pairs for name in line.names)
    scored = {name for line in pairs if line.has_goals for name in line.names}
    regulars = {name for name, count in times.items() if count > LEGS_OF_A_TIE}
    codes, worded, notes = (
        {name for name in times if kinds[name] is kind}
        for kind in (Name.CODE, Name.PLACEHOLDER, Name.NOTE)
    )
    if not worded and len(unusual) == rows:
        return codes | (notes & scored)
    teams = (codes & (scored | regulars)) | (worded & scored & regulars) | (notes & scored)
    doubtful = (codes | (worded & scored)) - teams
    if not doubtful:
        return teams
    names = ", ".join([name[:40] for name in times if name in doubtful][:4])
    choices = {PLACEHOLDERS: _("Notes, or places that a later result will fill"), TEAMS: _("Teams")}
    # Where some such names are teams, or have results, neither answer is safe.
    default = "" if teams or doubtful & scored else PLACEHOLDERS
    text = _("What are names such as %(names)s?") % {"names": names}
    is_teams = reading.ask(Question("codes", "", text, choices, default)) == TEAMS
    return teams | doubtful if is_teams else teams


def warning_for(line: Line) -> str:
    """Nothing for a rule of dashes."""
    names = " – ".join(filter(None, line.names))
    if line.left_out is Name.BYE:
        return _("“%(text)s” is a bye, and was left out.") % {"text": names[:80]}
    if line.left_out is Name.PLACEHOLDER:
        remark = _("“%(text)s” has a side that is not known yet, and was left out.")
        return remark % {"text": names[:80]}
    text = ", ".join(filter(bare, line.row))
    return text and _("“%(text)s” is not a match, and was left out.") % {"text": text[:60]}
