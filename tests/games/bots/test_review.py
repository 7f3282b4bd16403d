from dataclasses import replace
from random import Random

import pytest

from games.bots import review
from games.bots.chances import chances_through
from games.bots.reasons import Prospects, why_worse
from games.engine.cards import Card, Team
from games.engine.events import Stoppage
from games.engine.record import Ending
from games.engine.turns import turns_of
from games.engine.view import view_of
from games.wording.reasons import reason_in_words
from tests.load.reviews import played


@pytest.fixture(scope="module")
def record():
    return played(["random", "club"], Random(1))


def test_a_decision_is_judged_the_same_whatever_the_seat_could_not_see(record):
    move = review.decisions_in(record)[0]
    match, line = next(each for each in turns_of(record) if len(each[0].actions) == move)
    so_far = replace(record, actions=record.actions[: move + len(line)])
    drawn = len(record.deck) - len(match.stock)
    other_stock = replace(so_far, deck=record.deck[:drawn] + record.deck[drawn:][::-1])
    assert other_stock.deck != record.deck
    judged = [review.judge_decisions(each, [move]) for each in (record, so_far, other_stock)]
    assert judged[0] == judged[1] == judged[2] != []


def test_a_goal_passed_up_is_a_mistake_and_says_so(record):
    goals = [(m, line) for m, line in turns_of(record) if line[-1] == "but" and len(line) > 1]
    match, line = goals[0]
    view = view_of(match, match.seat)
    missed = review.judge_decision(view, (*line[:-1], "end"), 0)
    assert (missed.is_a_mistake, missed.other[-1], missed.reason) == (True, "but", "no_goal")
    assert not review.judge_decision(view, line, 0).is_a_mistake


def test_a_gap_within_the_noise_is_no_mistake():
    close = review.Decision(0, 0, (), (), False, -0.05, 0.02, "order", {})
    assert (close.is_a_mistake, close._replace(noise=0.01).is_a_mistake) == (False, True)


def test_random_play_loses_more_than_a_club_players():
    rng, lost = Random(1), [0, 0]
    for _match in range(6):
        record = played(["random", "club"], rng)
        for each in review.judge_decisions(record, review.decisions_in(record)[:12]):
            lost[each.seat] += each.loss
            assert "%" not in reason_in_words(each.reason, each.facts)
    assert lost[0] > 2 * max(lost[1], 0)


@pytest.mark.parametrize(
    ("hand", "worse", "better", "reason"),
    [
        ("arret corner", "discard:arret", "discard:corner", "no_keeper"),
        ("arret arret corner", "discard:arret", "discard:corner", "spends_a_copy"),
        ("passe tir_au_but", "passe tir_au_but end", "passe end", "nothing_to_follow"),
        ("passe tir_au_but but", "passe tir_au_but end", "passe end", "spends_the_last"),
        ("passe tir_au_but but", "passe end", "passe tir_au_but end", "holds_back"),
    ],
)
def test_a_reason_is_a_fact_about_the_two_lines(record, hand, worse, better, reason):
    view = view_of(next(turns_of(record))[0], 0)._replace(hand=tuple(map(Card, hand.split())))
    lines = (Prospects(tuple(each.split()), 0.1, 0.1) for each in (worse, better))
    assert why_worse(view, *lines)[0] == reason


def test_the_graph_ends_in_the_result_even_after_a_resignation(record):
    assert chances_through(record)[-1][1:] == (0, 1)
    resigned = replace(record, actions=(), ended=Ending(Stoppage.RESIGNED, Team.VERT))
    assert chances_through(resigned) == [(0, 1, 0)]


def test_positions_given_70_percent_are_won_about_as_often():
    rng, won = Random(3), []
    for _match in range(300):
        *positions, end = chances_through(played(["club", "club"], rng))
        for side in ("blanc", "vert"):
            won += [getattr(end, side) for each in positions if 0.65 <= getattr(each, side) < 0.75]
    assert len(won) > 500
    assert sum(won) / len(won) == pytest.approx(0.7, abs=0.08)
