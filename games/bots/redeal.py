"""Dealing the unseen cards again, in ways that agree with the clues."""

from collections.abc import Iterator
from math import floor
from random import Random

from games.bots.clues import HiddenCard, hidden_hands
from games.engine.cards import Card
from games.engine.holding import ONE, Holding, holding_of
from games.engine.view import View

Redeal = tuple[list[Holding], list[Card]]
"""Every seat's hand, and the stock."""

_TRIES = 40


def redeals(view: View, rng: Random) -> Iterator[Redeal]:
    unseen = list(view.unseen().elements())
    own = [holding_of(view.hand) * (seat == view.seat) for seat in range(len(view.hand_sizes))]
    places = [
        (seat, hidden)
        for seat, hand in enumerate(hidden_hands(view))
        if seat != view.seat
        for hidden in hand
    ]
    # The hardest places are filled first, while there are still cards to choose from.
    places.sort(key=lambda place: sum(map(bool, place[1].odds.values())))
    while True:
        holdings, stock = own.copy(), unseen.copy()
        for seat, hidden in places:
            holdings[seat] += ONE[stock.pop(_pick(stock, hidden, holdings[seat], rng))]
        stock.sort(key=lambda _: rng.random())
        yield holdings, stock


def _pick(cards: list[Card], hidden: HiddenCard, holding: Holding, rng: Random) -> int:
    """Where to find a card that fits, or any card if earlier picks seem to have left none."""
    for _ in range(_TRIES):
        index = floor(rng.random() * len(cards))
        if rng.random() < hidden.odds[cards[index]]:
            together = holding + ONE[cards[index]]
            for turn in hidden.stuck_at:
                if turn.legal_actions(together & turn.watched):
                    break
            else:
                break
    return index
