from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots import BOTS, next_action
from games.bots.arena import deal, play_out, simulate
from games.engine.cards import Team
from games.engine.house_rules import HouseRules
from tests.support.deals import match_with


@pytest.mark.parametrize(
    ("seats", "stronger", "weaker", "share"),
    [(4, "club", "random", 0.80), (2, "club", "random", 0.85)],
)
def test_the_stronger_level_takes_its_share_of_the_points(seats, stronger, weaker, share):
    tally = simulate(300, seats, {Team.BLANC: stronger, Team.VERT: weaker}, Random(2027))
    assert (tally.blanc_wins + tally.draws / 2) / 300 >= share


@pytest.mark.parametrize("seats", [2, 4])
def test_a_beginner_takes_about_a_third_of_the_points_from_a_club_player(seats):
    levels = {Team.BLANC: "beginner", Team.VERT: "club"}
    tally = simulate(400, seats, levels, Random(2027), mirror=True)
    assert 0.30 <= (tally.blanc_wins + tally.draws / 2) / 400 <= 0.40


@settings(max_examples=30)
@given(
    st.sampled_from([level for level in BOTS if level != "expert"]),
    st.sampled_from([2, 4, 6]),
    st.builds(HouseRules, st.booleans(), st.booleans(), st.booleans()),
)
def test_every_level_plays_legally_under_every_rule(level, seats, rules):
    rng = Random(seats)
    assert play_out(deal(seats, rng, rules), dict.fromkeys(Team, level), rng).over


def test_a_club_player_sees_a_goal_three_cards_away():
    match = match_with("passe", "interception contre_attaque tir_au_but but", after="passe end")
    assert next_action(match, "club", Random()) == "contre_attaque"
