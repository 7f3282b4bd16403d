from collections import Counter
from itertools import islice, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots import expert, next_action
from games.bots.arena import deal, play_out
from games.bots.clues import hidden_hands
from games.bots.redeal import redeals
from games.engine.cards import TABLE_SIZES, Card, Team
from games.engine.holding import cards_in
from games.engine.house_rules import HouseRules
from games.engine.view import view_of
from tests.support.deals import match_with, with_hidden_cards_reshuffled

EVERY_RULE = [HouseRules(*options) for options in product([False, True], repeat=3)]


@st.composite
def matches_under_way(draw):
    rng = Random(draw(st.integers(0, 2**32)))
    match = deal(draw(st.sampled_from(TABLE_SIZES)), rng, draw(st.sampled_from(EVERY_RULE)))
    for _ in range(draw(st.integers(0, 100))):
        match.play(rng.choice(match.legal))
    return match


@pytest.mark.parametrize("seats", TABLE_SIZES)
@pytest.mark.parametrize("rules", EVERY_RULE)
def test_it_plays_legally_under_every_rule(seats, rules, monkeypatch):
    monkeypatch.setattr(expert, "BUDGET", 1)
    monkeypatch.setattr(expert, "BATCH", 1)
    rng = Random(seats)
    assert play_out(deal(seats, rng, rules), dict.fromkeys(Team, "expert"), rng).over


@settings(max_examples=10, deadline=None)
@given(matches_under_way())
def test_reshuffling_the_hidden_cards_never_changes_its_advice(match):
    advice = next_action(match, "expert", Random(1))
    with_hidden_cards_reshuffled(match, match.seat, Random(2))
    assert next_action(match, "expert", Random(1)) == advice


@given(matches_under_way())
def test_a_redeal_shares_out_exactly_the_unseen_cards(match):
    view = view_of(match, match.seat)
    holdings, stock = next(redeals(view, Random(1)))
    hands = [cards_in(holding) for holding in holdings]
    assert tuple(map(len, hands)) == view.hand_sizes
    assert tuple(sorted(hands.pop(match.seat))) == view.hand
    assert Counter(card for cards in [stock, *hands] for card in cards) == view.unseen()


@given(matches_under_way())
def test_the_clues_never_rule_out_the_true_hands(match):
    for hand, places in zip(match.hands, hidden_hands(view_of(match, match.seat)), strict=True):
        # Older places allow fewer cards, so filling them first finds a fit if there is one.
        for hidden in places:
            hand.remove(next(card for card in hand if hidden.odds[card]))
        assert not hand


@pytest.mark.parametrize("free_discard", [False, True])
def test_only_a_forced_discard_shows_that_nothing_was_playable(free_discard):
    match = match_with(
        "passe",
        "",
        after="passe end -",
        stock="but but but " + "interception " * 9,
        free_discard=free_discard,
    )
    dealt = islice(redeals(view_of(match, 0), Random(1)), 50)
    assert any(Card.INTERCEPTION in cards_in(holdings[1]) for holdings, _ in dealt) == free_discard


def test_it_takes_the_goal_that_wins_the_match():
    match = match_with("passe tir_au_but but", "", after="passe end -", stock_size=3)
    assert play_out(match, {Team.BLANC: "expert", Team.VERT: "club"}, Random(1)).score == {
        Team.BLANC: 1,
        Team.VERT: 0,
    }
