"""What the words of a heading hint at, in French, English, German or Dutch."""

import re
from enum import Flag, auto
from functools import lru_cache, reduce
from operator import or_

from leagues.spreadsheets.columns import bare

LONGEST_HEADING = 60


class Clue(Flag):
    HOME = auto()
    AWAY = auto()
    FIRST = auto()
    SECOND = auto()
    US = auto()
    THEM = auto()
    TEAM = auto()
    NAME = auto()
    PLAYER = auto()
    LICENCE = auto()
    TOWN = auto()
    GOALS = auto()
    SCORE = auto()
    FINAL = auto()
    DATE = auto()
    TIME = auto()
    ROUND = auto()
    DIVISION = auto()
    PLACE = auto()
    STATUS = auto()
    REMARKS = auto()
    FORFEIT = auto()
    NUMBER = auto()
    LOOSE = auto()
    """The word has other meanings too, so a column with a plainer one comes first."""
    OTHER = auto()
    """It looks like something that is read, but is not: a half-time score, a referee."""
    UNKNOWN = auto()


NO_CLUE = Clue(0)
SIDE = Clue.HOME | Clue.AWAY | Clue.FIRST | Clue.SECOND | Clue.US | Clue.THEM

_WORDS = {
    NO_CLUE: "de du des d l la le en et of the and der van match game spiel wedstrijd rencontre "
    "coup count utc",
    Clue.HOME: "home h host domicile dom recevant recevante recoit receveur local locale locaux "
    "visite heim gastgeber thuis",
    Clue.AWAY: "away visitor visiting guest exterieur exterieure ext visiteur visiteuse "
    "deplacement gast gaste auswarts uit bezoeker",
    Clue.FIRST: "1 a one",
    Clue.SECOND: "2 b two",
    Clue.US: "us our own we for f scored nous notre nos pour marque wir wij voor",
    Clue.THEM: "opponent opposition opp against versus vs them their conceded adversaire adverse "
    "adv eux contre encaisse gegner gegen tegenstander tegen zij",
    Clue.TEAM: "team club side equipe eq mannschaft verein ploeg",
    Clue.NAME: "name nom naam",
    Clue.PLAYER: "player member joueur joueuse membre licencie licenciee spieler speler",
    Clue.LICENCE: "licence license lic lizenz licentie bondsnummer",
    Clue.TOWN: "town city ville commune stadt stad",
    Clue.GOALS: "goal but tore doelpunt doelpunten",
    Clue.GOALS | Clue.HOME: "hg",
    Clue.GOALS | Clue.AWAY: "ag",
    Clue.GOALS | Clue.US: "gf bp",
    Clue.GOALS | Clue.THEM: "ga bc",
    Clue.SCORE: "score set satze ergebnis uitslag",
    Clue.SCORE | Clue.LOOSE: "result resultat",
    Clue.SCORE | Clue.FINAL: "ft fulltime endstand eindstand",
    Clue.FINAL: "final",
    Clue.DATE: "date datum",
    Clue.DATE | Clue.LOOSE: "day jour tag dag",
    Clue.TIME: "time heure horaire kickoff ko envoi start debut zeit uhrzeit anstoss tijd aanvang",
    Clue.ROUND: "round matchday journee spieltag speeldag speelronde",
    Clue.ROUND | Clue.LOOSE: "week wk semaine tour ronde runde j jo",
    Clue.DIVISION: "division div league competition comp tournament cup friendly group pool ligue "
    "championnat coupe amical groupe poule serie categorie category liga klasse staffel gruppe "
    "wettbewerb pokal competitie afdeling reeks beker",
    Clue.PLACE: "venue where location ground stadium pitch court table room lieu ou terrain salle "
    "stade ort halle platz locatie veld",
    Clue.STATUS: "status statut etat",
    Clue.REMARKS: "remark note comment remarque observation commentaire bemerkung opmerking",
    Clue.FORFEIT: "forfeit forfeited forfait forf",
    Clue.NUMBER: "number no n nr num numero nummer id code",
    Clue.OTHER: "ht half halftime mitemps mt halbzeit rust ruststand pen penalty penalties tab "
    "prolongation referee ref umpire arbitre arb schiedsrichter scheidsrechter season saison "
    "seizoen end fin duration duree meet rdv report updated created modified maj birth naissance "
    "winner vainqueur manager captain capitaine coach attendance spectateur rank position "
    "shot corner card carton foul odds",
}
_CLUES = {word: clue for clue, words in _WORDS.items() for word in words.split()}
_CLUES = {f"{word}s": clue for word, clue in _CLUES.items() if len(word) > 2} | _CLUES
_WORD = re.compile(r"[A-ZÀ-Þ]+(?![^\W\dA-ZÀ-Þ_])|[^\W\d_][^\W\dA-ZÀ-Þ_]*|\d+")


def clues_of(header: list[str]) -> list[Clue]:
    """“Score A” is the first side's, unless it stands beside “Score H” or “Score F”."""
    words = list(map(_words, header))
    clues = list(map(clues_in, header))
    for index, heading in enumerate(words):
        for letter, meaning in (("h", Clue.AWAY), ("f", Clue.THEM)):
            if "a" in heading and tuple(letter if w == "a" else w for w in heading) in words:
                clues[index] = clues[index] & ~Clue.FIRST | meaning
    # A letter or figure alone is more often a column's mere name, unless it has its partner.
    alone = {heading[0] for heading in words if len(heading) == 1 and len(heading[0]) == 1}
    meant = alone if alone - {"j", "n"} in ({"h", "a"}, {"f", "a"}, set()) else set()
    return [
        Clue.UNKNOWN if len(heading) == 1 and heading[0] in alone - meant else clue
        for heading, clue in zip(words, clues, strict=True)
    ]


def clues_in(text: str) -> Clue:
    """The 2 of “Team 2” is a side, but not that of “Column 2” or “Home 2”."""
    words = _words(text)
    clues = reduce(or_, map(_clue_of, words), Clue.AWAY if {"h", "a"} <= {*words} else NO_CLUE)
    is_a_mere_number = clues & (Clue.HOME | Clue.AWAY) or (
        Clue.UNKNOWN in clues and not clues & (Clue.TEAM | Clue.GOALS | Clue.SCORE)
    )
    return clues & ~Clue.FIRST & ~Clue.SECOND if is_a_mere_number else clues


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    """“HomeTeam” is two, and “kick-off” is one."""
    words: list[str] = []
    for word in _WORD.findall(re.sub("[àÀ]", " ", text[:LONGEST_HEADING])):
        if words and len(word) > 1 and words[-1] + bare(word) in _CLUES:
            words[-1] += bare(word)
        else:
            words.append(bare(word))
    return tuple(words)


@lru_cache(maxsize=4096)
def _clue_of(word: str) -> Clue:
    """It may be several words run together: “Heimmannschaft”, “FTHG”, “TEAMA”."""
    if word in _CLUES:
        return _CLUES[word]
    for cut in range(len(word) - 1, 1, -1):
        start, rest = word[:cut], word[cut:]
        is_a_word = len(rest) > 1 or (rest in "ab" and _CLUES.get(start))
        if start in _CLUES and is_a_word and Clue.UNKNOWN not in _clue_of(rest):
            return _CLUES[start] | _clue_of(rest)
    return Clue.UNKNOWN
