import time
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise, product
from random import Random

import pytest

from leagues.rules.planning.board import LEFT_OUT, MOVED
from leagues.rules.planning.diary import Diary, Obstacle, breaks_a_rule
from leagues.rules.planning.problem import Booking, Match, Problem
from leagues.rules.planning.relaxation import relax
from leagues.rules.planning.search import plan
from tests.support.planning import check_plan, problem_in

MONDAY = date(2027, 9, 6)


def days(*numbers):
    return frozenset(MONDAY + timedelta(days=each) for each in numbers)


def day(number):
    return MONDAY + timedelta(days=number)


def any_division(rng, teams, season):
    def some(most):
        return sorted(map(str, days(*rng.sample(range(season), rng.randint(0, min(most, season))))))

    return {
        "legs": rng.choice([1, 2, 2, 3, 4]) if teams > 3 else rng.choice([1, 2]),
        "days_between_meetings": rng.choice([0, 1, 7, 30]),
        "rooms": {"Hall": rng.choice([0, 2, 3])},
        "teams": [
            {
                "name": f"T{number}",
                "room": rng.choice([None, "Hall", "Attic", "Attic"]),
                "hosts": some(rng.choice([4, 15, 60]) if teams > 3 else 4),
                "cannot": some(season // 5),
            }
            for number in range(teams)
        ],
    }


def as_printed(problem, dates):
    lines = [
        {"home": match.home, "away": match.away, "date": str(when), "why": "-"}
        for match, when in zip(problem.matches, dates, strict=True)
    ]
    return {
        "fixtures": [each for each in lines if each["date"] != "None"],
        "unplaced": [each for each in lines if each["date"] == "None"],
        "cost": Diary(problem, dates).cost,
    }


@pytest.mark.parametrize("seed", range(40))
def test_no_plan_breaks_a_hard_rule_or_leaves_out_a_match_that_fits(seed):
    rng = Random(seed)
    division = any_division(rng, rng.randint(2, 9), rng.choice([12, 40, 150]))
    problem = problem_in(division)
    dates = plan(problem, 0.1, seed)
    check_plan(division, as_printed(problem, dates))
    diary = Diary(problem, dates)
    for match in (each for each, when in zip(problem.matches, dates, strict=True) if not when):
        assert diary.best_dates(match) == []
        if extra := diary.explain(match).extra_date:
            assert diary.obstacles(replace(match, hosts={extra}), extra) == []


@pytest.mark.parametrize("seed", range(20))
def test_nor_with_other_fixtures_shared_players_and_windows(seed):
    rng = Random(seed)
    problem = problem_in(any_division(rng, 6, 60))
    matches = [
        replace(
            each,
            near=day(n := rng.randrange(60)),
            within=(day(n - 20), day(n + 20)),
            is_published=n % 2 == 0,
        )
        for each in problem.matches
    ]
    bookings = [
        Booking(
            day(rng.randrange(-9, 70)), (rng.choice(["T0", "T1", "X"]),), "Attic", matches[0].series
        )
        for _ in range(8)
    ]
    sharing = {"T2": {"T3", "X"}, "T3": {"T2"}, "X": {"T2"}}
    problem = replace(problem, matches=matches, bookings=bookings, sharing_players=sharing)
    assert not breaks_a_rule(problem, plan(problem, 0.1, seed))


@pytest.mark.parametrize("seed", range(12))
def test_a_tiny_division_gets_the_best_plan_that_there_is(seed):
    problem = problem_in(any_division(Random(seed), 3, 12))

    def score(dates):
        return dates.count(None), Diary(problem, dates).cost

    every = product(*([None, *each.hosts] for each in problem.matches))
    best = min(score(each) for each in every if not breaks_a_rule(problem, each))
    assert score(plan(problem, 30, seed, most_steps=1500)) == best


@pytest.mark.parametrize("seed", range(30))
def test_no_plan_costs_less_than_the_relaxation_says_even_if_it_is_cut_short(seed):
    rng = Random(seed)
    matches = [
        Match(
            home,
            away,
            hosts := days(*rng.sample(range(12), 3)),
            frozenset((home, away)),
            days_apart=seed % 6,
            room=rng.choice([None, "R"]),
            near=min(hosts),
            is_published=rng.random() < 0.3,
        )
        for home, away in ["AB", "BA", "AC", "CD", "DB"]
    ]
    bookings = [Booking(day(each), (rng.choice("AX"),), "R") for each in rng.sample(range(12), 2)]
    sharing = {"A": {"C"}, "C": {"A"}, "D": {"X"}, "X": {"D"}}
    problem = Problem(matches, bookings=bookings, sharing_players=sharing)

    def cost(dates):
        pairs = zip(matches, dates, strict=True)
        moves = sum(match.is_published and when not in (None, match.near) for match, when in pairs)
        return LEFT_OUT * dates.count(None) + MOVED * moves + Diary(problem, dates).cost

    every = product(*([None, *each.hosts] for each in matches))
    best = min(cost(each) for each in every if not breaks_a_rule(problem, each))
    assert 0 <= relax(problem, time.monotonic() + 30).least <= best
    hurried = relax(problem, time.monotonic())
    assert hurried is None or hurried.least <= best


def test_the_relaxation_favours_the_days_of_the_best_plans():
    matches = [Match("A", "B", days(0), "AB"), Match("C", "A", days(1, 7, 14), "AC")]
    shares = relax(Problem(matches), time.monotonic() + 30).shares[1]
    assert shares[shares > 0.01] == pytest.approx([0.5, 0.5], abs=0.1)


def test_a_search_ends_at_a_cost_that_cannot_be_avoided():
    problem = Problem([Match("A", "B", days(0), "AB"), Match("C", "A", days(1, 2), "AC")])
    began = time.monotonic()
    assert plan(problem, 40) == [day(0), day(2)]
    assert time.monotonic() - began < 20


def test_a_search_of_so_many_steps_can_be_repeated():
    problem = problem_in(any_division(Random(5), 8, 40))
    assert plan(problem, 60, 1, most_steps=300) == plan(problem, 60, 1, most_steps=300)


def test_two_teams_that_fill_their_room_share_its_evenings():
    fridays = [str(each) for each in days(*range(4, 4 + 7 * 10, 7))]
    others = [
        {"name": f"T{n}", "hosts": [str(each) for each in days(*range(n, 98, 7))]} for n in range(4)
    ]
    division = {"teams": [*({"name": n, "room": "R", "hosts": fridays} for n in "AB"), *others]}
    assert None not in plan(problem_in(division), 30, most_steps=3000)


def test_a_published_match_moves_only_to_let_another_in():
    staying = Match("A", "B", days(0, 7, 14), "AB", near=day(0), is_published=True)
    crowded = Match("C", "A", days(1, 21), "AC", near=day(1), is_published=True)
    assert plan(Problem([staying, crowded]), 30, most_steps=200) == [day(0), day(1)]
    postponed = Match("D", "B", days(0), "BD")
    dates = plan(Problem([staying, crowded, postponed]), 30, most_steps=200)
    assert dates == [day(7), day(1), day(0)]


def test_home_and_away_alternate_where_that_is_free():
    weekly = [str(each) for each in days(*range(0, 7 * 14, 7))]
    problem = problem_in({"teams": [{"name": name, "hosts": weekly} for name in "ABCD"]})
    planned = sorted(zip(plan(problem, 30), problem.matches, strict=True), key=lambda each: each[0])
    sides = [[m.home == team for _day, m in planned if team in (m.home, m.away)] for team in "ABCD"]
    assert sum(a == b for each in sides for a, b in pairwise(each)) <= 6  # as a round robin has


def test_an_explanation_counts_the_reasons_and_finds_the_dates_that_would_do():
    match = Match(
        "A", "B", days(4, 11, 18), "AB", away_cannot=days(4), room="R", within=(day(0), day(27))
    )
    bookings = [Booking(day(11), ("B",)), Booking(day(18), ("X",), "R")]
    why = Diary(Problem([match], bookings=bookings)).explain(match)
    assert why.obstacles == {Obstacle.AWAY_CANNOT: 1, Obstacle.AWAY_BUSY: 1, Obstacle.ROOM_FULL: 1}
    assert (why.extra_date, why.would_do_if_away_could) == (day(25), day(4))
