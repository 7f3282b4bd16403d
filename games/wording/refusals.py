from django.utils.translation import gettext_lazy as _

from games.engine.actions import CARD_DISCARDED_BY, CARD_LAID_BY, Action
from games.engine.refusals import Refusal
from games.wording.names import CARD_NAMES

REASONS = {
    Refusal.MATCH_OVER: _("The match is over."),
    Refusal.UNKNOWN_ACTION: _("“%(card)s” is neither a card nor a move of this game."),
    Refusal.NOT_IN_HAND: _("There is no “%(card)s” in your hand."),
    Refusal.THREE_CARDS_LAID: _("A turn has at most three cards."),
    Refusal.PLAYS_ITSELF: _("Keep “%(card)s”: it plays itself when your rivals score."),
    Refusal.KICK_OFF_NEEDS_PASS: _("Only a Pass can kick off."),
    Refusal.DOES_NOT_FOLLOW: _("Your team cannot lay “%(card)s” on the exposed card."),
    Refusal.NO_GOAL_FROM_KICK_OFF: _("Straight from the kick-off, only a Lucky break can score."),
    Refusal.KEEPERS_TURN: _("House rule: the keeper gets a turn before you may lay a Goal."),
    Refusal.CANNOT_FINISH: _(
        "“%(card)s” needs a follow-up that you cannot lay in this turn's three cards."
    ),
    Refusal.MUST_FINISH: _("The turn cannot end on this card: lay its follow-up."),
    Refusal.NOTHING_LAID: _("Lay a card, or discard one, before the turn ends."),
    Refusal.MUST_LAY: _("You hold a card that can be laid, so you may not discard."),
    Refusal.ALREADY_LAID: _("You have laid a card in this turn, so you may not discard."),
}

RULES = {
    Refusal.PLAYS_ITSELF: "scoring",
    Refusal.NO_GOAL_FROM_KICK_OFF: "scoring",
    Refusal.KICK_OFF_NEEDS_PASS: "succession",
    Refusal.DOES_NOT_FOLLOW: "succession",
    Refusal.CANNOT_FINISH: "rulings",
    Refusal.KEEPERS_TURN: "house-rules",
}
"""Anchors on the rules page. The other refusals are about the turn."""


def explain(action: Action, refusal: Refusal) -> str:
    card = CARD_LAID_BY.get(action) or CARD_DISCARDED_BY.get(action)
    return REASONS[refusal] % {"card": CARD_NAMES[card] if card else action[:40]}
