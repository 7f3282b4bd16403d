"""What a player may do at each point of a turn.

There are only a few hundred such points, so each is built once, with the cards that lead on from
it. A hand's legal actions are then a few look-ups.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from games.engine.actions import DISCARD, END, Action
from games.engine.cards import Card
from games.engine.house_rules import HouseRules
from games.engine.succession import (
    WHISTLES,
    Position,
    Situation,
    cards_allowed,
    position_after,
)

CARDS_PER_TURN = 3


@dataclass(frozen=True, slots=True, eq=False)
class Turn:
    position: Position
    owns: bool
    """Whether the player's team laid the exposed card."""
    laid: int
    kicked_off: bool
    rules: HouseRules
    finished: bool
    """Whether a turn may close on this position."""
    after: "dict[Card, Turn]"
    """The cards that may come next, and where each leads."""

    def playable(self, hand: Sequence[Card]) -> list[Card]:
        """The cards of `hand` that may be laid: those from which the turn can be finished."""
        return [
            card
            for card, then in self.after.items()
            if card in hand and (then.finished or then.playable(without(hand, card)))
        ]

    def legal_actions(self, hand: Sequence[Card]) -> list[Action]:
        actions: list[Action] = [*self.playable(hand)]
        if self.laid:
            if self.finished:
                actions.append(END)
        elif not actions or self.rules.free_discard:
            actions.extend([DISCARD[card] for card in dict.fromkeys(hand)])
        return actions


def without(hand: Sequence[Card], card: Card) -> list[Card]:
    rest = list(hand)
    rest.remove(card)
    return rest


@cache
def turn_at(
    position: Position, owns: bool, rules: HouseRules, laid: int = 0, kicked_off: bool = False
) -> Turn:
    situation = position.situation
    goal_is_barred = situation is not Situation.LUCKY_SHOT and (
        kicked_off or (rules.keepers_turn and laid > 0)
    )
    after = {
        card: turn_at(
            position_after(position, card, owns=owns),
            True,
            rules,
            laid + 1,
            kicked_off or situation is Situation.KICK_OFF,
        )
        for card in cards_allowed(position, owns=owns)
        if laid < CARDS_PER_TURN and not (card is Card.BUT and goal_is_barred)
    }
    unfinished = situation is Situation.HALF_SAVE or (
        situation in WHISTLES and not rules.open_whistles
    )
    return Turn(position, owns, laid, kicked_off, rules, not unfinished, after)
