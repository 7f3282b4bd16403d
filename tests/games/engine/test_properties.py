import ast
import json
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import engine
from games.bots import BOTS, next_action
from games.bots.arena import deal
from games.engine.cards import TABLE_SIZES, Card, shuffled_deck
from games.engine.house_rules import HouseRules
from games.engine.match import Match
from games.engine.outlook import is_settled
from games.engine.record import Record
from games.engine.view import view_of
from tests.support.deals import with_hidden_cards_reshuffled

seeds = st.integers(0, 2**32)
seats = st.sampled_from(TABLE_SIZES)
rules = st.builds(HouseRules, st.booleans(), st.booleans(), st.booleans())
boxes = st.fixed_dictionaries({card: st.integers(3, 9) for card in Card})


@given(seeds, seats, rules, boxes)
def test_no_card_is_lost_or_doubled_and_every_match_ends(seed, seats, rules, box):
    rng = Random(seed)
    match = Match(shuffled_deck(rng, box), seats, seed % seats, rules)
    for _ in range(2 * len(match.deck)):
        if not match.over:
            match.play(rng.choice(match.legal))
            piles = [match.stock, match.pile, match.discards, *match.hands]
            piles += [pile.cards for pile in match.goal_piles]
            assert Counter(card for pile in piles for card in pile) == box
    assert match.over


@given(seeds, seats, rules)
def test_a_record_replays_to_the_same_match(seed, seats, rules):
    rng = Random(seed)
    match = deal(seats, rng, rules)
    while not match.over:
        match.play(rng.choice(match.legal))
    record = Record(seats, match.dealer, match.deck, tuple(match.actions), rules)
    assert (
        Record.from_json(json.loads(json.dumps(record.to_json()))).replay().events == match.events
    )


@given(seeds, seats, rules, st.integers(0, 70))
def test_reshuffling_the_hidden_cards_changes_no_view_and_no_advice(seed, seats, rules, moves):
    rng = Random(seed)
    match = deal(seats, rng, rules)
    for _ in range(moves):
        match.play(rng.choice(match.legal))

    def what_is_known():
        view = view_of(match, match.seat)
        advice = [next_action(match, level, Random(1)) for level in BOTS if level != "expert"]
        return view, list(view.box), view_of(match, None), advice

    before = what_is_known()
    with_hidden_cards_reshuffled(match, match.seat, rng)
    assert what_is_known() == before


@given(seeds, seats, rules)
def test_once_settled_no_line_of_play_changes_the_score(seed, seats, rules):
    rng = Random(seed)
    match = deal(seats, rng, rules)
    while not is_settled(match):
        match.play(rng.choice(match.legal))
    for level in ("club", "random", "random"):
        rest = Record(seats, match.dealer, match.deck, tuple(match.actions), rules).replay()
        while not rest.over:
            rest.play(next_action(rest, level, rng))
        assert rest.score == match.score


@pytest.mark.parametrize("seats", TABLE_SIZES)
def test_under_5_percent_of_bot_matches_end_on_ten_dead_turns(seats):
    rng = Random(seats)
    dragged_on = 0
    for _ in range(100):
        match, dead_turns = deal(seats, rng), 0
        while not is_settled(match):
            match.play(next_action(match, "club", rng))
            dead_turns = dead_turns + 1 if match.actions[-1].startswith("discard") else 0
        dragged_on += dead_turns >= 10
    assert dragged_on < 5


def test_the_engine_imports_only_the_standard_library_and_no_clock():
    imported = {
        name.split(".")[0]
        for path in Path(engine.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for name in ([node.module] if hasattr(node, "module") else [a.name for a in node.names])
    }
    assert imported - {"games"} <= sys.stdlib_module_names - {"time", "datetime", "secrets"}


@given(seeds, seats, rules)
def test_events_are_the_same_however_often_they_are_asked_for(seed, seats, rules):
    rng = Random(seed)
    watched = deal(seats, rng, rules)
    unwatched = Match(watched.deck, seats, watched.dealer, rules)
    while not watched.over:
        action = rng.choice(watched.legal)
        unwatched.play(action)
        watched.play(action)
        assert watched.events
    assert watched.events == unwatched.events
