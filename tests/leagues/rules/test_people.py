from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import chain
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leagues.rules.bracket import seeded_slots
from leagues.rules.club_mates import kept_apart
from leagues.rules.club_night import pair_up
from leagues.rules.double_elimination import GRAND_FINAL, SECOND_FINAL, DoubleLayout
from leagues.rules.ladder import Join, Ladder, Leave, Match

START, MONTH = datetime(2027, 1, 1, tzinfo=UTC), timedelta(days=28)


def played_out(entrants, rng, *, second_final=True):
    slots, matches = seeded_slots(range(1, entrants + 1)), {}

    def decide(number, *teams):
        matches[number] = rng.sample(teams, 2)
        return matches[number][0]

    layout = DoubleLayout(len(slots))
    return (
        layout,
        layout.placings(layout.resolve(slots, decide, second_final=second_final)),
        matches,
    )


@pytest.mark.parametrize("second_final", [True, False])
@pytest.mark.parametrize("entrants", range(2, 34))
def test_nobody_is_out_before_two_defeats(entrants, second_final):
    for seed in range(20):
        _, order, matches = played_out(entrants, Random(seed), second_final=second_final)
        defeats = Counter(loser for _winner, loser in matches.values())
        (champion,), (runner_up,), *others = order
        assert sorted(chain(*order)) == list(range(1, entrants + 1))
        assert all(defeats[team] == 2 for level in others for team in level)
        assert defeats[champion] <= 1
        assert defeats[runner_up] == 2 or (not second_final and defeats[champion] == 1)
        assert (SECOND_FINAL in matches) == (second_final and defeats[champion] == 1)
        assert matches[max(matches)] == [champion, runner_up]


@pytest.mark.parametrize("entrants", range(5, 34))
def test_nobody_meets_again_in_the_first_two_rounds_of_the_losers_side(entrants):
    for seed in range(20):
        layout, _, matches = played_out(entrants, Random(seed))
        early = [
            set(pair)
            for tie, pair in matches.items()
            if layout.places[tie].turn <= 2
            and (layout.places[tie].part, layout.places[tie].turn) != ("winners", 2)
        ]
        assert len(set(map(frozenset, early))) == len(early)


@pytest.mark.parametrize("size", [2, 4, 8, 64, 256])
def test_a_tie_comes_in_a_later_turn_than_those_that_feed_it(size):
    layout = DoubleLayout(size)
    for tie, sources in layout.sources.items():
        feeders = [each.tie for each in sources if hasattr(each, "tie")]
        assert all(layout.places[each].turn < layout.places[tie].turn for each in feeders)
    assert sorted(layout.sources)[-2] < GRAND_FINAL


@given(st.lists(st.integers(0, 3), min_size=2, max_size=30))
def test_club_mates_meet_only_as_often_as_they_must(clubs):
    players = list(range(len(clubs) // 2 * 2))
    pairs = kept_apart(list(zip(players[::2], players[1::2], strict=True)), dict(enumerate(clubs)))
    largest = max(Counter(clubs[each] for each in players).values())
    assert sorted(sum(pairs, ())) == players
    assert sum(clubs[a] == clubs[b] for a, b in pairs) == max(largest - len(pairs), 0)


def test_a_club_night_takes_everyone_in_turn_and_repeats_no_match_while_it_can():
    players, tonight = list(range(13)), []
    for _ in range(6):
        tonight += pair_up(players, 3, dict.fromkeys(players, 0), tonight, [])
        played = [sum(each in pair for pair in tonight) for each in players]
        assert max(played) - min(played) <= 1
    assert len(set(map(frozenset, tonight))) == len(tonight) == 18


def day(number):
    return START + timedelta(days=number)


def ladder_of(players, *events, until=0):
    return Ladder([*(Join(START, each) for each in range(players)), *events], MONTH, day(until))


def test_a_winner_from_below_takes_the_place_and_the_others_move_down():
    assert ladder_of(5, Match(day(1), (1, 4), 4, (1, 4)), until=2).order == [0, 4, 1, 2, 3]


@pytest.mark.parametrize("winner", [1, None])
def test_a_defeat_or_a_draw_moves_nobody(winner):
    assert ladder_of(3, Match(day(1), (1, 2), winner, (1, 2)), until=2).order == [0, 1, 2]


def test_an_idle_player_slips_below_one_who_plays_but_a_holiday_moves_nobody():
    match = Match(day(10), (2, 3), 2, (2, 3))
    assert ladder_of(4, match, until=27).order == [0, 1, 2, 3]
    assert ladder_of(4, match, until=28).order == [0, 2, 1, 3]
    assert ladder_of(4, match, until=400).order == [0, 2, 1, 3]


@pytest.mark.parametrize("seed", range(40))
def test_a_random_ladder_keeps_everyone_once_and_its_history_tells_its_order(seed):
    rng, events, on_it = Random(seed), [], []
    for number in range(120):
        at = day(3 * number)
        if len(on_it) < 3 or rng.random() < 0.1:
            events.append(Join(at, number))
            on_it.append(number)
        elif rng.random() < 0.05:
            events.append(Leave(at, on_it.pop(rng.randrange(len(on_it)))))
        else:
            pair = tuple(rng.sample(on_it, 2))
            events.append(Match(at, pair, rng.choice([*pair, None]), pair))
            order = Ladder(events, MONTH, at).order
            if (winner := events[-1].winner) is not None:
                assert order.index(winner) == min(map(order.index, pair))
    ladder, retold = Ladder(events, MONTH, day(400)), []
    for step in ladder.history:
        retold = [each for each in retold if each != step.player]
        if step.change != "left":
            retold.insert(step.place - 1, step.player)
    assert retold == ladder.order
    assert sorted(ladder.order) == sorted(on_it)
    assert [step.at for step in ladder.history] == sorted(step.at for step in ladder.history)
