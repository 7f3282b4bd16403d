"""The viewer's hand, with what a tap on each card would do."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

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


class HeldCard(NamedTuple):
    card: Card
    id: str
    """Stays the same from move to move, so that the page keeps the card's button."""
    action: Action = ""
    why_not: str = ""
    rule: str = ""
    """The part of the rules page that `why_not` rests on."""
    suggested: bool = False


class Hand(NamedTuple):
    mode: Mode
    cards: tuple[HeldCard, ...]
    may_end: bool = False
    free_discards: tuple[Card, ...] = ()


def guided(hand: Hand, step: Step) -> Hand:
    """The same hand in the guided match, where only the move being taught is open."""

    def guide(held: HeldCard) -> HeldCard:
        if held.action and held.action != step.action:
            why_not = _("Follow the guide for now. You will soon be on your own.")
            return held._replace(action="", why_not=why_not, suggested=False)
        return held._replace(suggested=hand.mode is Mode.DISCARD and held.action == step.action)

    may_end = hand.may_end and step.action == END
    return hand._replace(cards=tuple(map(guide, hand.cards)), may_end=may_end)


def advised(hand: Hand, action: Action) -> Hand:
    """The same hand, with the mark on the card that the expert would choose."""
    chosen = next((held for held in hand.cards if held.action == action), None)
    return hand._replace(
        cards=tuple(each._replace(suggested=each is chosen) for each in hand.cards)
    )


@lru_cache(8192)  # most of a table's hands are as they were before the move
def waiting(cards: tuple[Card, ...], drawn: Card | None, why_not: str) -> Hand:
    return Hand(Mode.WAIT, tuple(HeldCard(*each, "", why_not) for each in _in_order(cards, drawn)))


def on_turn(view: View) -> Hand:
    cards = _in_order(view.hand, view.drawn)
    if view.turn.laid or view.turn.playable(view.hand):
        held = tuple(_to_lay(card, id_, view) for card, id_ in cards)
        free_discards = tuple(card for card in ORDER if DISCARD[card] in view.legal)
        return Hand(Mode.LAY, held, END in view.legal, free_discards)
    hand = Hand(Mode.DISCARD, tuple(HeldCard(card, id_, DISCARD[card]) for card, id_ in cards))
    return advised(hand, DISCARD[least_useful(view)])


def _to_lay(card: Card, id_: str, view: View) -> HeldCard:
    if card in view.legal:
        return HeldCard(card, id_, card)
    refusal = refusal_of(card, view.turn, view.hand)
    return HeldCard(card, id_, "", explain(card, refusal), RULES.get(refusal, "turn"))


def _in_order(hand: tuple[Card, ...], drawn: Card | None) -> list[tuple[Card, str]]:
    """Sorted, but with the card just drawn last, so that nothing moves under a finger."""
    cards = sorted(without(hand, drawn) if drawn else hand, key=ORDER.index)
    cards += [drawn] if drawn else []
    return [(card, f"held-{card}-{cards[: n + 1].count(card)}") for n, card in enumerate(cards)]
