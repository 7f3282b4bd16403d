"""A beginner: takes a goal that is there, and otherwise plays whatever comes to hand."""

from random import Random

from games.engine.actions import DISCARD, END, Action
from games.engine.cards import Card
from games.engine.view import View

PRECIOUS = frozenset({Card.BUT, Card.BUT_REFUSE, Card.COUP_DE_CHANCE})


def choose(view: View, rng: Random) -> Action:
    playable = view.turn.playable(view.hand)
    if Card.BUT in playable:
        return Card.BUT
    if playable:
        return rng.choice(playable)
    if view.turn.laid:
        return END
    spare = [card for card in view.hand if card not in PRECIOUS]
    return DISCARD[rng.choice(spare or view.hand)]
