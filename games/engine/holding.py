"""A hand packed into one integer, five bits to count each kind of card.

Taking or laying a card is then an addition, and a mask keeps only the cards that bear on a
question, which makes a small key to remember the answer by.
"""

from collections.abc import Iterable

from games.engine.cards import Card

Holding = int

_BITS = 5
_FULL = (1 << _BITS) - 1
_SHIFT = {card: _BITS * index for index, card in enumerate(Card)}

ONE: dict[Card, Holding] = {card: 1 << shift for card, shift in _SHIFT.items()}
EVERY: dict[Card, Holding] = {card: _FULL << shift for card, shift in _SHIFT.items()}
"""The mask that keeps every copy of a card."""

# Adding 15 to a count sets its top bit unless it is 0, and no hand is large enough to overflow.
_CARRY = 15 * sum(ONE.values())
_TOP_BITS = 16 * sum(ONE.values())


def holding_of(cards: Iterable[Card]) -> Holding:
    return sum(map(ONE.__getitem__, cards))


def copies(holding: Holding, card: Card) -> int:
    return holding >> _SHIFT[card] & _FULL


def cards_in(holding: Holding) -> list[Card]:
    return [card for card, shift in _SHIFT.items() for _ in range(holding >> shift & _FULL)]


def kinds_in(holding: Holding) -> Holding:
    """The same for all hands with the same kinds of card, however many copies they hold."""
    return (holding + _CARRY) & _TOP_BITS


def mask_of(cards: Iterable[Card]) -> Holding:
    return _FULL * holding_of(set(cards))
