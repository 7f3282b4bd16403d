"""A club player: weighs each way to play the turn against the cards that it would cost."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from games.engine.actions import DISCARD, END, Action
from games.engine.cards import Card
from games.engine.succession import Ball, Situation
from games.engine.turn import Turn, without
from games.engine.view import View

GOAL = 100

# What the first copy of a card is worth in hand, in hundredths of a goal.
WORTH = {
    Card.BUT_REFUSE: 90,
    Card.BUT: 40,
    Card.COUP_DE_CHANCE: 22,
    Card.BOULET_DE_CANON: 20,
    Card.TIR_AU_BUT: 20,
    Card.CONTRE_ATTAQUE: 12,
    Card.INTERCEPTION: 9,
    Card.PASSE: 8,
    Card.FAUTE: 7,
    Card.COUP_FRANC: 7,
    Card.ARRET: 6,
    Card.PENALTY: 4,
    Card.DEGAGEMENT: 4,
    Card.TOUCHE: 3,
    Card.HORS_JEU: 1,
    Card.CORNER: 1,
    Card.SORTIE_DE_BUT: 1,
}
SPARE_COPY = 0.55

# What it is worth to leave a situation on the table, with and without a goal card to follow it.
THREAT = {
    Situation.CANNONBALL: (70, 35),
    Situation.LUCKY_SHOT: (45, 20),
    Situation.SHOT: (18, 5),
    Situation.SAVE: (14, 8),
    Situation.FREE_KICK: (12, 7),
    Situation.DOUBLE_FOUL: (25, 20),
}
BALL_UP = (8, 4)
BALL_BACK = (2, 0)


def choose(view: View, rng: Random) -> Action:
    """The same view always gives the same action; `rng` is there for the other levels."""
    if not view.turn.laid and not view.turn.playable(view.hand):
        return DISCARD[least_useful(view)]
    _, action = max(_plans(view.turn, view.hand), key=lambda plan: plan[0])
    return action


def least_useful(view: View) -> Card:
    """The card that the hand would miss least."""
    within_reach = view.unseen() + Counter(view.hand)
    return min(view.hand, key=lambda card: _cost(card, view.hand) * _use(card, within_reach))


def _plans(turn: Turn, hand: Sequence[Card]) -> Iterator[tuple[float, Action]]:
    """Each next action, with the value of the best way to go on from it."""
    if turn.laid and turn.finished:
        yield _threat(turn, hand), END
    for card in turn.playable(hand):
        if card is Card.BUT:
            value: float = GOAL
        else:
            value = max(value for value, _ in _plans(turn.after[card], without(hand, card)))
        yield value - _cost(card, hand), card


def _threat(turn: Turn, hand: Sequence[Card]) -> float:
    situation, ball = turn.position
    armed, unarmed = THREAT.get(situation, BALL_UP if ball is Ball.UP else BALL_BACK)
    return armed if Card.BUT in hand else unarmed


def _cost(card: Card, hand: Sequence[Card]) -> float:
    return WORTH[card] * SPARE_COPY ** (hand.count(card) - 1)


_NEEDS = {
    Card.BUT_REFUSE: (Card.BUT,),
    Card.FAUTE: (Card.COUP_FRANC, Card.PENALTY),
    Card.COUP_FRANC: (Card.FAUTE, Card.HORS_JEU),
    Card.PENALTY: (Card.FAUTE,),
    Card.HORS_JEU: (Card.COUP_FRANC,),
    Card.SORTIE_DE_BUT: (Card.DEGAGEMENT,),
}


def _use(card: Card, within_reach: Counter[Card]) -> bool:
    """A card is of no use once every card that it works with has gone."""
    return card not in _NEEDS or any(within_reach[partner] for partner in _NEEDS[card])
