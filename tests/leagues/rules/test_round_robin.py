from collections import Counter
from itertools import combinations, pairwise, permutations

import pytest

from leagues.rules.round_robin import line_up, round_robin
from tests.support.commands import output_of

every_size = pytest.mark.parametrize("teams", range(2, 41))


def venues(teams, rounds):
    return [
        "".join("HA"[pair.index(team)] for pairs in rounds for pair in pairs if team in pair)
        for team in range(teams)
    ]


def breaks(teams, legs):
    patterns = venues(teams, round_robin(teams, legs))
    return sum(one == other for pattern in patterns for one, other in pairwise(pattern))


@every_size
def test_one_leg_pairs_everyone_once_with_the_fewest_breaks(teams):
    rounds = round_robin(teams)
    met = sorted(tuple(sorted(pair)) for pairs in rounds for pair in pairs)
    assert met == list(combinations(range(teams), 2))
    assert len(rounds) == teams - 1 + teams % 2
    assert all(len({*sum(pairs, ())}) == teams - teams % 2 for pairs in rounds)
    assert breaks(teams, 1) == (0 if teams % 2 else teams - 2)


@every_size
def test_two_legs_give_each_pair_one_match_at_each_home(teams):
    rounds = round_robin(teams, 2)
    assert sorted(pair for pairs in rounds for pair in pairs) == list(permutations(range(teams), 2))
    assert breaks(teams, 2) <= 3 * teams - 6


@pytest.mark.parametrize("teams", range(6, 41))
def test_never_three_in_a_row_nor_a_pair_twice_running(teams):
    rounds = round_robin(teams, 4)
    assert not any("HHH" in each or "AAA" in each for each in venues(teams, rounds))
    for one, other in pairwise(rounds):
        assert not {*map(frozenset, one)} & {*map(frozenset, other)}


def test_twelve_clubs_are_at_home_five_or_six_times_in_each_half():
    rounds = round_robin(12, 2)
    assert (len(rounds), sum(map(len, rounds))) == (22, 132)
    for half in (rounds[:11], rounds[11:]):
        assert {pattern.count("H") for pattern in venues(12, half)} == {5, 6}


def test_of_five_clubs_each_rests_once():
    resting = Counter(team for pairs in round_robin(5) for team in {*range(5)} - {*sum(pairs, ())})
    assert resting == dict.fromkeys(range(5), 1)


@pytest.mark.parametrize("teams", [7, 8, 13, 20])
def test_teams_of_one_club_meet_early(teams):
    clubs = dict(enumerate([*range(teams - 7), *"aabbccc"]))
    order = line_up(clubs)
    derbies = [
        number
        for number, pairs in enumerate(round_robin(teams), 1)
        for home, away in pairs
        if clubs[order[home]] == clubs[order[away]]
    ]
    assert len(derbies) == 5
    assert max(derbies) <= 4


def test_the_command_numbers_from_one_and_leaves_byes_out():
    assert output_of("pairings", "--teams=3") == "round,home,away\n1,2,3\n2,3,1\n3,1,2\n"
