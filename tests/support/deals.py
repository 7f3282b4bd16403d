"""Tiny positions for the engine's tests."""

from games.engine.cards import HAND_SIZE, Card
from games.engine.holding import holding_of
from games.engine.house_rules import HouseRules
from games.engine.match import Match

# It follows nothing but a rival's shot, and then only with a clearance to go on with.
FILLER = "sortie_de_but"


def stacked(*hands, stock="", stock_size=30):
    """A deck that gives each seat these cards and filler, when seat 0 deals."""
    full = [(hand.split() + [FILLER] * HAND_SIZE)[:HAND_SIZE] for hand in hands]
    from_the_dealers_left = full[1:] + full[:1]
    dealt = [card for cards in zip(*from_the_dealers_left, strict=True) for card in cards]
    return [Card(card) for card in dealt + (stock.split() + [FILLER] * stock_size)[:stock_size]]


def match_with(*hands, after="", stock="", stock_size=30, **rules):
    """In `after`, a dash discards a filler."""
    deck = stacked(*hands, stock=stock, stock_size=stock_size)
    match = Match(deck, len(hands), 0, HouseRules(**rules))
    for action in after.split():
        match.play(f"discard:{FILLER}" if action == "-" else action)
    return match


def with_hidden_cards_reshuffled(match, seat, rng):
    hands = match.hands
    hidden = [match.stock, *(hand for number, hand in enumerate(hands) if number != seat)]
    cards = [card for pile in hidden for card in pile]
    rng.shuffle(cards)
    for pile in hidden:
        pile[:] = [cards.pop() for _ in pile]
    match.holdings = [holding_of(hand) for hand in hands]
    match.deck = tuple(rng.sample(match.deck, len(match.deck)))
    return match
