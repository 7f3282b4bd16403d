"""Which card may follow which, and where each one leaves the ball.

The last card laid sets the situation, and the team that laid it is the owner.
"""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from games.engine.cards import Card


class Situation(StrEnum):
    KICK_OFF = "kick_off"
    PASS = "pass"
    INTERCEPTION = "interception"
    THROW_IN = "throw_in"
    CLEARANCE = "clearance"
    COUNTER = "counter"
    CORNER = "corner"
    SHOT = "shot"
    LUCKY_SHOT = "lucky_shot"
    CANNONBALL = "cannonball"
    HALF_SAVE = "half_save"
    SAVE = "save"
    GOAL_KICK = "goal_kick"
    OFFSIDE = "offside"
    FOUL = "foul"
    DOUBLE_FOUL = "double_foul"
    FREE_KICK = "free_kick"


class Ball(StrEnum):
    """Where the ball lies, as the owner sees it."""

    CENTRE = "centre"
    UP = "up"
    BACK = "back"


class Position(NamedTuple):
    situation: Situation
    ball: Ball


class Replies(NamedTuple):
    owner: tuple[Card, ...]
    rivals: tuple[Card, ...]


def _cards(ids: str) -> tuple[Card, ...]:
    return tuple(Card(card) for card in ids.split())


_ATTACK = "passe tir_au_but boulet_de_canon coup_de_chance"
_ROWS = (
    # situation, ball, what the owner may lay, what the rivals may lay
    ("kick_off", "centre", "passe", "passe"),
    ("pass", "up", _ATTACK, "faute touche interception contre_attaque"),
    ("pass", "back", "passe degagement contre_attaque", "faute corner interception contre_attaque"),
    ("interception", "up", _ATTACK, "faute interception contre_attaque"),
    (
        "interception",
        "back",
        "passe degagement contre_attaque boulet_de_canon",
        "faute interception",
    ),
    ("throw_in", "back", "passe degagement contre_attaque", "faute interception"),
    ("clearance", "up", _ATTACK, "faute touche interception contre_attaque"),
    ("counter", "up", _ATTACK, "faute touche interception"),
    ("corner", "up", "passe tir_au_but coup_de_chance", "faute interception contre_attaque"),
    (
        "shot",
        "up",
        "but boulet_de_canon coup_de_chance",
        "arret coup_de_chance sortie_de_but hors_jeu faute touche interception contre_attaque",
    ),
    ("lucky_shot", "up", "but", "arret coup_de_chance"),
    ("cannonball", "up", "but", "arret"),
    ("half_save", "back", "arret coup_de_chance", ""),
    ("save", "up", _ATTACK, "interception contre_attaque"),
    ("goal_kick", "back", "degagement", ""),
    ("offside", "back", "coup_franc", ""),
    ("foul", "up", "coup_franc faute", ""),
    ("foul", "back", "coup_franc faute", ""),
    ("double_foul", "up", "coup_franc penalty", ""),
    ("double_foul", "back", "coup_franc penalty", ""),
    ("free_kick", "up", _ATTACK, "touche interception contre_attaque"),
)

SUCCESSION: dict[Position, Replies] = {
    Position(Situation(situation), Ball(ball)): Replies(_cards(owner), _cards(rivals))
    for situation, ball, owner, rivals in _ROWS
}

KICK_OFF = Position(Situation.KICK_OFF, Ball.CENTRE)
WHISTLES = frozenset(
    {Situation.FOUL, Situation.DOUBLE_FOUL, Situation.OFFSIDE, Situation.GOAL_KICK}
)

_USUALLY_SETS = {
    Card.PASSE: Situation.PASS,
    Card.INTERCEPTION: Situation.INTERCEPTION,
    Card.DEGAGEMENT: Situation.CLEARANCE,
    Card.CONTRE_ATTAQUE: Situation.COUNTER,
    Card.TIR_AU_BUT: Situation.SHOT,
    Card.BOULET_DE_CANON: Situation.CANNONBALL,
    Card.COUP_DE_CHANCE: Situation.LUCKY_SHOT,
    Card.ARRET: Situation.SAVE,
    Card.SORTIE_DE_BUT: Situation.GOAL_KICK,
    Card.TOUCHE: Situation.THROW_IN,
    Card.CORNER: Situation.CORNER,
    Card.HORS_JEU: Situation.OFFSIDE,
    Card.FAUTE: Situation.FOUL,
    Card.COUP_FRANC: Situation.FREE_KICK,
    Card.PENALTY: Situation.CANNONBALL,
}
_LEAVES_THE_BALL = WHISTLES | {Situation.INTERCEPTION, Situation.THROW_IN, Situation.HALF_SAVE}


def cards_allowed(position: Position, *, owns: bool) -> tuple[Card, ...]:
    replies = SUCCESSION[position]
    return replies.owner if owns else replies.rivals


@cache
def followers(card: Card) -> Replies:
    """Everything that can follow `card`, wherever it is laid: the text printed on the card."""
    if card is Card.BUT:
        return Replies(SUCCESSION[KICK_OFF].owner, (Card.BUT_REFUSE,))
    if card is Card.BUT_REFUSE:
        return Replies(SUCCESSION[KICK_OFF].owner, ())
    rows = [
        SUCCESSION[position_after(position, card, owns=owns)]
        for position in SUCCESSION
        for owns in (True, False)
        if card in cards_allowed(position, owns=owns)
    ]
    return Replies(
        owner=tuple(each for each in Card if any(each in row.owner for row in rows)),
        rivals=tuple(each for each in Card if any(each in row.rivals for row in rows)),
    )


def position_after(position: Position, card: Card, *, owns: bool) -> Position:
    """The position once `card` is laid, by the owner or by a rival who then becomes the owner."""
    if card is Card.BUT:
        return KICK_OFF
    situation = _situation_after(position.situation, card, owns=owns)
    first_pass_out = card is Card.PASSE and position.situation is Situation.INTERCEPTION
    if situation not in _LEAVES_THE_BALL and not first_pass_out:
        return Position(situation, Ball.UP)
    if owns:
        return Position(situation, position.ball)
    return Position(situation, Ball.BACK if position.ball is Ball.UP else Ball.UP)


def _situation_after(situation: Situation, card: Card, *, owns: bool) -> Situation:
    match card, situation:
        case Card.ARRET, Situation.CANNONBALL:
            return Situation.HALF_SAVE
        case Card.COUP_DE_CHANCE, _ if not owns or situation is Situation.HALF_SAVE:
            return Situation.SAVE
        case Card.FAUTE, Situation.FOUL:
            return Situation.DOUBLE_FOUL
        case Card.COUP_FRANC, Situation.DOUBLE_FOUL:
            return Situation.CANNONBALL
    return _USUALLY_SETS[card]
