"""How many goals the rest of a match is worth to blanc, judged from all the hands.

The forecast is a sum of weights, one for each feature of the hands and of the table.
`games.bots.training` fits them.
"""

import json
from functools import cache, lru_cache
from pathlib import Path

from games.engine.cards import Card
from games.engine.holding import EVERY, Holding, copies, mask_of
from games.engine.match import Match
from games.engine.turn import Turn

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
LATE_STOCK = 24
_MOST_COPIES = 4

# Cards that work together share a group, and each group is weighed apart from the others.
_SHOOTING = mask_of(
    [Card.BUT, Card.TIR_AU_BUT, Card.BOULET_DE_CANON, Card.COUP_DE_CHANCE, Card.ARRET]
)
_SET_PIECES = mask_of([Card.FAUTE, Card.COUP_FRANC, Card.PENALTY, Card.HORS_JEU, Card.BUT_REFUSE])
_GROUPS = (_SHOOTING, _SET_PIECES, mask_of(Card) & ~_SHOOTING & ~_SET_PIECES)
_COMBINATIONS = (
    {Card.BUT: 1, Card.TIR_AU_BUT: 1},
    {Card.BUT: 2, Card.TIR_AU_BUT: 2},
    {Card.BUT: 1, Card.BOULET_DE_CANON: 1},
    {Card.BUT: 1, Card.COUP_DE_CHANCE: 1},
    {Card.ARRET: 1, Card.COUP_DE_CHANCE: 1},
    {Card.FAUTE: 1, Card.COUP_FRANC: 1},
    {Card.FAUTE: 2, Card.COUP_FRANC: 1},
    {Card.FAUTE: 2, Card.PENALTY: 1},
    {Card.INTERCEPTION: 1, Card.CONTRE_ATTAQUE: 1},
    {Card.INTERCEPTION: 1, Card.DEGAGEMENT: 1},
)
_GOAL_CARDS = EVERY[Card.BUT]


def forecast(match: Match) -> float:
    stage = stage_of(match)
    goals = 0.0
    for holding in match.holdings:
        # Seats alternate between the teams, and the last is vert's.
        goals = -goals
        for group in _GROUPS:
            goals -= _worth(stage, holding & group)
    table = _weights()[stage].get(table_feature(match), 0)
    return goals - table if match.seat % 2 else goals + table


def stage_of(match: Match) -> str:
    return f"{match.seats} seats, {'early' if len(match.stock) > LATE_STOCK else 'late'}"


def hand_features(holding: Holding) -> list[str]:
    return [feature for group in _GROUPS for feature in _group_features(holding & group)]


def table_feature(match: Match) -> str:
    """The table as the seat on turn finds it."""
    turn, holding = match.turn, match.holdings[match.seat]
    return _table_feature(
        turn,
        bool(turn.legal_actions(holding & turn.watched)),
        bool(holding & _GOAL_CARDS),
        bool(match.holdings[(match.seat + 1) % match.seats] & _GOAL_CARDS),
    )


@cache
def _table_feature(turn: Turn, can_lay: bool, armed: bool, next_is_armed: bool) -> str:
    flags = {"ours": turn.owns, "can_lay": can_lay, "armed": armed, "next_armed": next_is_armed}
    return " ".join([*turn.position, *(name for name, holds in flags.items() if holds)])


@lru_cache(maxsize=2**14)
def _group_features(holding: Holding) -> list[str]:
    singles = [
        {card: count}
        for card in Card
        for count in range(1, min(copies(holding, card), _MOST_COPIES) + 1)
    ]
    return [
        " + ".join(f"{count} {card}" for card, count in cards.items())
        for cards in (*singles, *_COMBINATIONS)
        if all(copies(holding, card) >= count for card, count in cards.items())
    ]


@lru_cache(maxsize=2**15)
def _worth(stage: str, holding: Holding) -> float:
    return sum(_weights()[stage].get(feature, 0) for feature in _group_features(holding))


@cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_text())
    return weights
