"""Why an action is not allowed."""

from collections.abc import Sequence
from enum import StrEnum

from games.engine.actions import CARD_DISCARDED_BY, CARD_LAID_BY, END, Action
from games.engine.cards import Card
from games.engine.succession import Situation, cards_allowed
from games.engine.turn import CARDS_PER_TURN, Turn


class Refusal(StrEnum):
    MATCH_OVER = "match_over"
    UNKNOWN_ACTION = "unknown_action"
    NOT_IN_HAND = "not_in_hand"
    THREE_CARDS_LAID = "three_cards_laid"
    PLAYS_ITSELF = "plays_itself"
    KICK_OFF_NEEDS_PASS = "kick_off_needs_pass"
    DOES_NOT_FOLLOW = "does_not_follow"
    NO_GOAL_FROM_KICK_OFF = "no_goal_from_kick_off"
    KEEPERS_TURN = "keepers_turn"
    CANNOT_FINISH = "cannot_finish"
    MUST_FINISH = "must_finish"
    NOTHING_LAID = "nothing_laid"
    MUST_LAY = "must_lay"
    ALREADY_LAID = "already_laid"


class IllegalActionError(Exception):
    def __init__(self, action: Action, refusal: Refusal) -> None:
        super().__init__(action, refusal)
        self.action = action
        self.refusal = refusal


def refusal_of(action: Action, turn: Turn, hand: Sequence[Card]) -> Refusal:
    """The reason why `action`, which is not among the legal actions, is refused."""
    if action == END:
        return Refusal.MUST_FINISH if turn.laid else Refusal.NOTHING_LAID
    card = CARD_LAID_BY.get(action) or CARD_DISCARDED_BY.get(action)
    if card is None:
        return Refusal.UNKNOWN_ACTION
    if card not in hand:
        return Refusal.NOT_IN_HAND
    if action in CARD_DISCARDED_BY:
        return Refusal.ALREADY_LAID if turn.laid else Refusal.MUST_LAY
    return _refusal_to_lay(card, turn)


def _refusal_to_lay(card: Card, turn: Turn) -> Refusal:
    if card is Card.BUT_REFUSE:
        return Refusal.PLAYS_ITSELF
    if turn.laid == CARDS_PER_TURN:
        return Refusal.THREE_CARDS_LAID
    if turn.position.situation is Situation.KICK_OFF:
        return Refusal.KICK_OFF_NEEDS_PASS
    if card not in cards_allowed(turn.position, owns=turn.owns):
        return Refusal.DOES_NOT_FOLLOW
    if card is Card.BUT:
        return Refusal.NO_GOAL_FROM_KICK_OFF if turn.kicked_off else Refusal.KEEPERS_TURN
    return Refusal.CANNOT_FINISH
