from collections import Counter
from itertools import combinations, groupby
from random import Random

import pytest

from leagues.rules.remainder import Meeting, remaining_rounds
from leagues.rules.round_robin import round_robin


def meetings(rounds):
    return [Meeting(number, *pair) for number, pairs in enumerate(rounds, 1) for pair in pairs]


@pytest.mark.parametrize("teams", [2, 3, 6, 7, 20])
def test_a_whole_first_leg_gets_its_mirror_image(teams):
    season = round_robin(teams, 2)
    first, second = season[: len(season) // 2], season[len(season) // 2 :]
    rest = remaining_rounds(range(teams), meetings(first), 2)
    assert [set(pairs) for pairs in rest] == [set(pairs) for pairs in second]


@pytest.mark.parametrize("seed", range(20))
def test_any_beginning_is_completed_with_home_and_away_in_turn(seed):
    rng = Random(seed)
    teams, legs = rng.randint(2, 14), rng.randint(1, 4)
    season = round_robin(teams, legs)
    stop = rng.randint(0, len(season))
    so_far = [each for each in meetings(season[:stop]) if rng.random() < 0.95]
    rest = remaining_rounds(range(teams), so_far, legs)
    for pairs in rest:
        assert len({team for pair in pairs for team in pair}) == 2 * len(pairs) > 0
    hosted = Counter((each.home, each.away) for each in so_far + meetings(rest))
    for a, b in combinations(range(teams), 2):
        assert sorted([hosted[a, b], hosted[b, a]]) == [legs // 2, legs - legs // 2]
    to_play = Counter(team for pairs in rest for pair in pairs for team in pair)
    fewest = max([*to_play.values(), to_play.total() // 2 / (teams // 2)])
    assert len(rest) <= fewest + 1


@pytest.mark.parametrize(("teams", "played"), [(5, 2), (6, 2), (8, 3), (10, 4), (12, 7)])
def test_part_of_a_first_leg_costs_no_extra_round_and_no_long_run_at_one_venue(teams, played):
    season = round_robin(teams, 2)
    rest = remaining_rounds(range(teams), meetings(season[:played]), 2)
    assert played + len(rest) == len(season)
    for team in range(teams):
        at_home = [
            each.home == team for each in meetings(season[:played] + rest) if team in each[1:]
        ]
        assert max(len(list(run)) for _, run in groupby(at_home)) <= 3


def test_a_half_entered_round_is_caught_up_first_and_the_legs_stay_apart():
    season = round_robin(8, 2)
    so_far = [*season[:2], season[2][:2]]
    rest = remaining_rounds(range(8), meetings(so_far), 2)
    assert [len(pairs) for pairs in rest] == [2] + [4] * 11
    assert len({frozenset(each[1:]) for each in meetings(so_far + rest[:5])}) == 28
