"""The viewer's hand, with what a tap on each card would do."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext as _

from games.bots.club import least_useful
from games.engine.actions import DISCARD, END, Action
from games.engine.cards import Card
from games.engine.refusals import refusal_of
from games.engine.turn import without
from games.engine.view import View
from games.services.tutorial import Step
from games.wording.refusals import RULES, explain

ORDER = list(Card)


class Mode(StrEnum):
    WAIT = "wait"
    LAY = "lay"
    DISCARD = "discard"


@dataclass
class HeldCard:
    card: Card
    id: str
    """Stays the same from move to move, so that the page keeps the card's button."""
    action: Action = ""
    why_not: str = ""
    rule: str = ""
    """The part of the rules page that `why_not` rests on."""
    suggested: bool = False


@dataclass
class Hand:
    mode: Mode
    cards: list[HeldCard]
    may_end: bool = False
    free_discards: tuple[Card, ...] = ()


def guided(hand: Hand, step: Step) -> Hand:
    """The same hand in the guided match, where only the move being taught is open."""
    for held in hand.cards:
        held.suggested = hand.mode is Mode.DISCARD and held.action == step.action
        if held.action and held.action != step.action:
            held.action, held.why_not = (
                "",
                _("Follow the guide for now. You will soon be on your own."),
            )
    hand.may_end &= step.action == END
    return hand


def advised(hand: Hand, action: Action) -> Hand:
    """The same hand, with the mark on the card that the expert would choose."""
    chosen = next((held for held in hand.cards if held.action == action), None)
    for held in hand.cards:
        held.suggested = held is chosen
    return hand


def hand_of(view: View) -> Hand:
    cards = _in_order(view)
    if not view.legal:
        not_now = _("It is not your turn.")
        for held in cards:
            held.why_not = not_now
        return Hand(Mode.WAIT, cards)
    if view.turn.laid or view.turn.playable(view.hand):
        for held in cards:
            if held.card in view.legal:
                held.action = held.card
            else:
                refusal = refusal_of(held.card, view.turn, view.hand)
                held.why_not, held.rule = explain(held.card, refusal), RULES.get(refusal, "turn")
        free_discards = tuple(card for card in Card if DISCARD[card] in view.legal)
        return Hand(Mode.LAY, cards, END in view.legal, free_discards)
    for held in cards:
        held.action = DISCARD[held.card]
    suggestion = least_useful(view)
    next(held for held in cards if held.card is suggestion).suggested = True
    return Hand(Mode.DISCARD, cards)


def _in_order(view: View) -> list[HeldCard]:
    """Sorted, but with the card just drawn last, so that nothing moves under a finger."""
    if view.drawn:
        cards = [*sorted(without(view.hand, view.drawn), key=ORDER.index), view.drawn]
    else:
        cards = sorted(view.hand, key=ORDER.index)
    copies: Counter[Card] = Counter()
    held = []
    for card in cards:
        copies[card] += 1
        held.append(HeldCard(card, f"held-{card}-{copies[card]}"))
    return held
