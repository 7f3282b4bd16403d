"""A beginner: takes a goal that is there, sometimes thinks, and mostly plays what comes to hand."""

from random import Random

from games.bots import club
from games.engine.actions import DISCARD, END, Action
from games.engine.cards import Card
from games.engine.view import View

PRECIOUS = frozenset({Card.BUT, Card.BUT_REFUSE, Card.COUP_DE_CHANCE})
ATTENTION = 0.5
"""The share of decisions that are taken as a club player would."""


def choose(view: View, rng: Random) -> Action:
    playable = view.turn.playable(view.hand)
    if Card.BUT in playable:
        return Card.BUT
    if rng.random() < ATTENTION:
        return club.choose(view, rng)
    if playable:
        return rng.choice(playable)
    if view.turn.laid:
        return END
    spare = [card for card in view.hand if card not in PRECIOUS]
    return DISCARD[rng.choice(spare or view.hand)]
