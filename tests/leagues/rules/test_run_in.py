from itertools import permutations, product
from random import Random

import pytest

from leagues.rules.outcomes import Outcome, Scoring
from leagues.rules.run_in import possible_places, simulate
from leagues.rules.standings import Rulebook

SCORINGS = [Scoring(), Scoring(2, 1, 0, 0), Scoring(4, 2, 1, -1)]


def places_by_enumeration(points, remaining, scoring):
    win, draw, loss, forfeit = scoring
    results = [
        (win, loss),
        (draw, draw),
        (loss, win),
        (win, forfeit),
        (forfeit, win),
        (forfeit, forfeit),
    ]
    places = {team: set() for team in points}
    for season in product(set(results), repeat=len(remaining)):
        final = dict(points)
        for (home, away), (home_points, away_points) in zip(remaining, season, strict=True):
            final[home] += home_points
            final[away] += away_points
        for team, own in final.items():
            above, level = (
                sum(test(each) for each in final.values()) for test in (own.__lt__, own.__eq__)
            )
            places[team].update(range(above + 1, above + level + 1))
    return places


@pytest.mark.parametrize("seed", range(60))
def test_nothing_is_called_certain_that_some_results_would_undo(seed):
    rng = Random(seed)
    points = {team: rng.randrange(16) for team in range(rng.randint(3, 5))}
    remaining, scoring = (
        rng.sample(list(permutations(points, 2)), rng.randint(1, 4)),
        rng.choice(SCORINGS),
    )
    claimed = possible_places(points, remaining, scoring)
    for team, real in places_by_enumeration(points, remaining, scoring).items():
        assert real <= set(claimed[team])


def test_a_lead_that_can_only_be_equalled_is_not_yet_a_title():
    assert possible_places({1: 7, 2: 3}, [(1, 2)], Scoring())[1] == range(1, 2)
    assert possible_places({1: 6, 2: 3}, [(1, 2)], Scoring())[1] == range(1, 3)


def test_chances_add_up_and_favour_the_leader():
    chances = simulate(
        [1, 2, 3], [Outcome(1, 2, 4, 0, "home")], [(1, 3), (2, 3)], Rulebook(), 500, 1
    )
    assert sum(each[0] for each in chances.values()) == pytest.approx(1)
    assert chances[1][0] > chances[3][0] > chances[2][0]
