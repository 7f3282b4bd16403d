from collections import Counter
from random import Random

import pytest

from leagues.rules import bracket, swiss
from leagues.rules.groups import share_out
from leagues.rules.outcomes import Outcome


def first_round(slots):
    return list(zip(slots[::2], slots[1::2], strict=True))


def test_the_top_seeds_get_the_byes_and_meet_last():
    assert first_round(bracket.seeded_slots([1, 2, 3, 4, 5])) == [
        (1, None),
        (4, 5),
        (2, None),
        (3, None),
    ]


@pytest.mark.parametrize("groups", range(2, 9))
@pytest.mark.parametrize("through", [2, 3, 4])
def test_no_first_round_rematch_where_one_can_be_avoided(groups, through):
    rng = Random(groups)
    seeds = [
        100 * place + group
        for place in range(1, through + 1)
        for group in rng.sample(range(groups), groups)
    ]
    slots = bracket.seeded_slots(seeds, {team: team % 100 for team in seeds})
    pairs = [pair for pair in first_round(slots) if None not in pair]
    largest = max(Counter(team % 100 for pair in pairs for team in pair).values())
    assert sum(a % 100 == b % 100 for a, b in pairs) == max(largest - len(pairs), 0)
    assert sorted(filter(None, slots)) == sorted(seeds)


def test_staying_away_from_the_second_leg_loses_the_tie():
    legs = [Outcome(1, 2, 7, 0, "home"), Outcome(2, 1, 3, 0, "home", forfeit=True)]
    assert bracket.winner_over(legs, by_goals=True) == 2


def test_groups_are_snaked_and_keep_a_clubs_teams_apart():
    assert share_out({team: team for team in range(1, 7)}, 2) == [[1, 4, 5], [2, 3, 6]]
    assert share_out({1: "a", 2: "b", 3: "b", 4: "c"}, 2) == [[1, 3], [2, 4]]


@pytest.mark.parametrize("teams", range(2, 13))
@pytest.mark.parametrize("seed", range(3))
def test_a_swiss_event_of_any_length_has_no_rematch_and_no_second_bye(teams, seed):
    rng, history = Random(seed), []
    points = dict.fromkeys(range(teams), 0)
    for rounds_after in reversed(range(min(swiss.most_rounds(teams), 7))):
        ranked = sorted(points, key=points.get, reverse=True)
        pairs = swiss.pair_round(ranked, points, history, rounds_after)
        assert {team for pair in pairs for team in pair} - {None} == set(points)
        for home, away in pairs:
            points[home if away is None else rng.choice([home, away])] += 3
        history += pairs
    assert len(set(map(frozenset, history))) == len(history)


def test_swiss_pairs_like_with_like_and_the_top_half_with_the_bottom():
    points = {1: 3, 2: 3, 3: 3, 4: 3, 5: 0, 6: 0, 7: 0}
    assert swiss.pair_round(list(points), points, []) == [(1, 3), (2, 4), (5, 6), (7, None)]
