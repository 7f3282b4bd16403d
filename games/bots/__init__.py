"""The robots. Each is given a seat's view, never the match itself."""

from collections.abc import Callable
from random import Random

from games.bots import beginner, club, expert
from games.engine.actions import Action
from games.engine.match import Match
from games.engine.view import View, view_of

Bot = Callable[[View, Random], Action]


def play_at_random(view: View, rng: Random) -> Action:
    return rng.choice(view.legal)


BOTS: dict[str, Bot] = {
    "random": play_at_random,
    "beginner": beginner.choose,
    "club": club.choose,
    "expert": expert.choose,
}
LEVELS = tuple(name for name in BOTS if name != "random")
"""The bots that people play against; `random` is only a yardstick."""


def next_action(match: Match, level: str, rng: Random) -> Action:
    """What the bot of this level does in the seat that is on turn."""
    if len(match.legal) == 1:
        return match.legal[0]
    return BOTS[level](view_of(match, match.seat), rng)
