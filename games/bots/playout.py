"""Playing an imagined match on quickly, with a club player in every seat."""

from functools import lru_cache

from games.bots.club import best_line, cost
from games.engine.actions import DISCARD, Action
from games.engine.cards import Card
from games.engine.holding import EVERY, Holding, mask_of
from games.engine.match import Match

# A hand's cheapest card is remembered by halves, which recur far more often than whole hands.
_FIRST_HALF = mask_of(list(Card)[:7])


def play_turn(match: Match) -> None:
    holding = match.holdings[match.seat]
    _, line = best_line(match.turn, holding)
    if line:
        for action in line:
            match.play(action)
    else:
        _, discard = min(_cheapest(holding & _FIRST_HALF), _cheapest(holding & ~_FIRST_HALF))
        match.play(discard)


@lru_cache(maxsize=2**15)
def _cheapest(holding: Holding) -> tuple[float, Action]:
    held = ((cost(card, holding), DISCARD[card]) for card in EVERY if holding & EVERY[card])
    return min(held, default=(float("inf"), ""))
