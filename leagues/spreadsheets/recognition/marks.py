"""The marks of a club's own list: home or away, won or lost."""

import re
from enum import Enum, auto
from functools import lru_cache

from leagues.spreadsheets.columns import bare
from leagues.spreadsheets.recognition.clues import Clue, clues_in
from leagues.spreadsheets.recognition.profiles import Profile
from leagues.spreadsheets.remarks import NO, YES

# For home and then away: in English and German, in French, and in Dutch.
LETTERS = ("ha", "de", "tu")
NEUTRAL = {"n", "neutral", "neutre", "terrainneutre", "neutraal"}
TICKS = {"✓", "✔", "✔️", "√", "☑", "✅", "*"}
WON = {"w", "win", "won", "v", "victoire", "g", "gagne"}
LOST = {"l", "loss", "lost", "d", "defaite", "p", "perdu"}
# “D” is also a draw, which its score shows. “V” and “G” mean other things in Dutch.
OUTCOMES = (
    {"w", "win", "won", "l", "loss", "lost", "d", "draw", "drew", "drawn", "t", "tie"},
    {"v", "victoire", "d", "defaite", "n", "nul"},
    {"g", "gagne", "p", "perdu", "n", "nul"},
)


class Venue(Enum):
    HOME = auto()
    AWAY = auto()


@lru_cache(maxsize=4096)
def venue_in(cell: str) -> Venue | None:
    """On neutral ground, the list's own club is named first."""
    text = re.split(r"\s*\(| [-–] ", cell)[0]
    key = bare(text)
    if len(key) == 1 and key in "".join(LETTERS):
        return Venue.HOME if any(key == pair[0] for pair in LETTERS) else Venue.AWAY
    if key in NEUTRAL:
        return Venue.HOME
    words = re.sub(r"(?i)^at ", "", text)
    return {Clue.HOME: Venue.HOME, Clue.AWAY: Venue.AWAY}.get(clues_in(words))


def is_ticked(cell: str) -> bool | None:
    """None for a cell that is neither."""
    if cell in TICKS or bare(cell) in YES:
        return True
    return False if bare(cell) in NO else None


def is_a_column_of_venues(profile: Profile) -> bool:
    if profile.says(Clue.TEAM) or not profile.mostly(venue_in):
        return False
    keys = set(map(bare, profile.values)) - NEUTRAL - {""}
    if any(len(key) > 1 and venue_in(key) for key in keys):
        return True
    # Under “Home” alone, letters are clubs. With no clue, one letter could be anything.
    is_headed = profile.says(Clue.PLACE) or (
        profile.says(Clue.HOME) and profile.says(Clue.AWAY | Clue.UNKNOWN)
    )
    is_unheaded = profile.says_only(Clue.UNKNOWN)
    letters = {key for key in keys if len(key) == 1}
    return any(
        (is_headed and letters <= {*pair}) or (is_unheaded and keys == {*pair}) for pair in LETTERS
    )


def is_at(place: str, club: str) -> bool:
    """“Salle de Tavelle” is Tavelle's."""
    return len(bare(club)) > 2 and bare(club) in bare(place)


def shows_venues(places: Profile, opponents: Profile) -> bool:
    """It names places, but some say “Home”, or are the opponent's."""
    is_marked = any(len(cell) > 1 and venue_in(cell) for cell in places.values)
    return is_marked or any(map(is_at, places.first_cells, opponents.first_cells))


def is_a_column_of_letters(profile: Profile) -> bool:
    keys = set(map(bare, profile.values)) - NEUTRAL
    return bool(keys) and any(keys <= {*pair} for pair in LETTERS)


def is_a_column_of_ticks(profile: Profile) -> bool:
    return all(is_ticked(cell) is not None for cell in profile.values)


def is_a_column_of_outcomes(profile: Profile) -> bool:
    keys = set(map(bare, profile.values)) - {""}
    is_shown = profile.says(Clue.SCORE) or any(len(key) > 1 or key in "wl" for key in keys)
    return is_shown and any(keys and keys <= words for words in OUTCOMES)
