"""A hand packed into one integer, five bits to count each kind of card.

Taking or laying a card is then an addition, and a mask keeps only the cards that bear on a
question, which makes a small key to remember the answer by.
"""

from collections.abc import Iterable
from itertools import combinations

from games.engine.actions import DISCARD, Action
from games.engine.cards import Card

Holding = int

BITS = 5
_FULL = (1 << BITS) - 1
_SHIFT = {card: BITS * index for index, card in enumerate(Card)}

ONE: dict[Card, Holding] = {card: 1 << shift for card, shift in _SHIFT.items()}
EVERY: dict[Card, Holding] = {card: _FULL << shift for card, shift in _SHIFT.items()}
"""The mask that keeps every copy of a card."""


def holding_of(cards: Iterable[Card]) -> Holding:
    return sum(map(ONE.__getitem__, cards))


def copies(holding: Holding, card: Card) -> int:
    return holding >> _SHIFT[card] & _FULL


def cards_in(holding: Holding) -> list[Card]:
    return [card for card, shift in _SHIFT.items() for _ in range(holding >> shift & _FULL)]


def mask_of(cards: Iterable[Card]) -> Holding:
    return _FULL * holding_of(set(cards))


def _discards_by_top_bits(cards: list[Card]) -> dict[int, list[Action]]:
    return {
        _TOP_BIT * holding_of(held): [DISCARD[card] for card in held]
        for kinds in range(len(cards) + 1)
        for held in combinations(cards, kinds)
    }


# Adding 15 to a count sets its top bit unless it is 0. Each half of the cards has only a few
# hundred patterns of top bits, so the discards for all of them are listed in advance.
_TOP_BIT = 1 << (BITS - 1)
_CARRY = (_TOP_BIT - 1) * holding_of(Card)
_LOW, _HIGH = _discards_by_top_bits(list(Card)[:8]), _discards_by_top_bits(list(Card)[8:])
_LOW_BITS, _HIGH_BITS = max(_LOW), max(_HIGH)


def discards_from(holding: Holding) -> list[Action]:
    """One action for each kind of card held."""
    carried = holding + _CARRY
    return _LOW[carried & _LOW_BITS] + _HIGH[carried & _HIGH_BITS]
