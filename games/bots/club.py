"""A club player: weighs each way to play the turn against the cards that it would cost."""

from collections import Counter
from functools import cache, lru_cache
from math import inf
from random import Random

from games.engine.actions import DISCARD, END, Action
from games.engine.cards import Card
from games.engine.holding import EVERY, ONE, Holding, copies, holding_of, mask_of
from games.engine.succession import Ball, Situation
from games.engine.turn import Turn
from games.engine.view import View

Line = tuple[Action, ...]
"""The actions that take a turn to its close."""

# The values below share one arbitrary scale, and are rounded from a tuning by self-play.
GOAL = 240

# What the first copy of a card is worth in hand.
WORTH = {
    Card.BUT_REFUSE: 90,
    Card.BUT: 64,
    Card.BOULET_DE_CANON: 55,
    Card.COUP_DE_CHANCE: 32,
    Card.CONTRE_ATTAQUE: 27,
    Card.TIR_AU_BUT: 15,
    Card.ARRET: 14,
    Card.FAUTE: 7,
    Card.INTERCEPTION: 3.7,
    Card.COUP_FRANC: 3.4,
    Card.PENALTY: 3.3,
    Card.DEGAGEMENT: 2,
    Card.TOUCHE: 1.8,
    Card.PASSE: 1.4,
    Card.SORTIE_DE_BUT: 0.7,
    Card.CORNER: 0.6,
    Card.HORS_JEU: 0.5,
}
SPARE_COPY = 0.4

# What it is worth to leave a situation on the table, with and without a goal card to follow it.
THREAT = {
    Situation.CANNONBALL: (165, 165),
    Situation.LUCKY_SHOT: (18, 18),
    Situation.SHOT: (12, 23),
    Situation.SAVE: (35, 8),
    Situation.FREE_KICK: (14, 2),
    Situation.DOUBLE_FOUL: (25, 20),
}
BALL_UP = (18, 16)
BALL_BACK = (2, 1)


def choose(view: View, rng: Random) -> Action:
    """The same view always gives the same action; `rng` is there for the other levels."""
    _, line = best_line(view.turn, holding_of(view.hand))
    return line[0] if line else DISCARD[least_useful(view)]


def least_useful(view: View) -> Card:
    """The card that the hand would miss least."""
    return least_useful_first(view)[0]


def least_useful_first(view: View) -> list[Card]:
    within_reach = view.unseen() + Counter(view.hand)
    holding = holding_of(view.hand)
    return sorted(
        dict.fromkeys(view.hand), key=lambda card: cost(card, holding) * _use(card, within_reach)
    )


def best_line(turn: Turn, holding: Holding) -> tuple[float, Line]:
    """The best way to finish the turn, and its value. It is empty if no card can be laid."""
    return _best_line(turn, holding & _cards_that_matter(turn))


@lru_cache(maxsize=2**16)
def _best_line(turn: Turn, holding: Holding) -> tuple[float, Line]:
    best: tuple[float, Line] = (-inf, ())
    if turn.scored:
        return GOAL, ()
    if turn.laid and turn.finished:
        best = _threat(turn, holding), (END,)
    for card, then in turn.after.items():
        if holding & EVERY[card]:
            value, line = best_line(then, holding - ONE[card])
            value -= cost(card, holding)
            if value > best[0]:
                best = value, (card, *line)
    return best


@cache
def _cards_that_matter(turn: Turn) -> Holding:
    mask = mask_of([Card.BUT, *turn.after])
    for then in turn.after.values():
        mask |= _cards_that_matter(then)
    return mask


def _threat(turn: Turn, holding: Holding) -> float:
    situation, ball = turn.position
    armed, unarmed = THREAT.get(situation, BALL_UP if ball is Ball.UP else BALL_BACK)
    return armed if holding & EVERY[Card.BUT] else unarmed


def cost(card: Card, holding: Holding) -> float:
    return WORTH[card] * SPARE_COPY ** (copies(holding, card) - 1)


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
