from hypothesis import given
from hypothesis import strategies as st

from games.engine.actions import DISCARD
from games.engine.cards import HAND_SIZE, Card
from games.engine.holding import cards_in, discards_from, holding_of
from games.engine.house_rules import STANDARD_RULES
from games.engine.succession import KICK_OFF
from games.engine.turn import turn_at


@given(st.lists(st.sampled_from(Card), max_size=HAND_SIZE + 1))
def test_a_holding_gives_back_its_cards(hand):
    assert sorted(cards_in(holding_of(hand))) == sorted(hand)
    assert discards_from(holding_of(hand)) == [DISCARD[card] for card in Card if card in hand]


def test_more_copies_than_a_holding_counts_are_still_playable():
    assert turn_at(KICK_OFF, False, STANDARD_RULES).playable([Card.PASSE] * 32) == [Card.PASSE]
