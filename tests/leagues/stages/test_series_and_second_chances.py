from collections import Counter
from random import Random

import pytest
from django.core.exceptions import ValidationError

from leagues.competitions.services import corrections, withdrawals
from leagues.models import Side
from tests.support.leagues import drawn, fixture_between, forfeit, ranking, score, team, to_play
from tests.support.people import an_open, for_players, started

pytestmark = pytest.mark.usefixtures("clock")


def cup(organiser, names, **settings):
    return started(for_players(organiser, names, **{"format": "cup"} | settings), in_order=True)


def test_the_best_of_three_stops_at_two_wins_whatever_the_goals(organiser):
    final = cup(organiser, "A B", tie_legs=3)
    score(final, "A 0-5 B", "A 1-0 B")
    third = fixture_between(final, "A", "B")
    assert (third.occasion, third.home.name) == ("Final, match 3 of 3", "A")
    score(final, "A 1-0 B")
    assert ranking(final) == {"A": 1, "B": 2}


@pytest.mark.parametrize(
    ("most", "scores", "matches"),
    [
        (3, "1-0 1-0", 2),
        (3, "1-0 0-0 0-0", 3),
        (5, "1-0 1-0 0-0 0-0", 4),
        (3, "1-0 0-1 2-2 1-0", 4),
    ],
)
def test_a_series_ends_once_one_side_cannot_be_caught(organiser, most, scores, matches):
    final = cup(organiser, "A B", final_legs=most)
    score(final, *(f"A {each} B" for each in scores.split()))
    assert (ranking(final)["A"], final.fixtures.count()) == (1, matches)
    assert final.fixtures.filter(is_decider=True).count() == (matches > most)


def test_only_the_final_can_be_a_series(organiser):
    four = cup(organiser, "A B C D", final_legs=3)
    score(four, "A 1-0 D", "B 1-0 C", "A 1-0 B")
    assert to_play(four) == ["AB"]


def test_staying_away_from_one_match_loses_the_series(organiser):
    final = cup(organiser, "A B", tie_legs=5)
    score(final, "A 1-0 B", "A 1-0 B")
    third = fixture_between(final, "A", "B")
    forfeit(third, third.side_of(team(final, "A").pk))
    assert ranking(final)["B"] == 1


def test_a_correction_shortens_a_series_only_if_later_matches_may_be_reset(organiser):
    final = cup(organiser, "A B", tie_legs=3)
    score(final, "A 0-1 B", "A 1-0 B", "A 0-1 B")
    first = final.fixtures.get(leg=1)
    with pytest.raises(ValidationError, match="would undo"):
        score(final, "A 1-0 B", fixture=first)
    score(final, "A 1-0 B", fixture=first, reset=True)
    assert ranking(final)["A"] == 1


def test_a_side_can_lose_its_first_match_and_win_the_second_final(organiser, client):
    double = cup(organiser, "A B C D", format="double")
    score(double, "A 0-1 D", "B 1-0 C")
    assert to_play(double) == ["AC", "BD"]
    score(double, "A 1-0 C", "B 1-0 D", "A 1-0 D", "A 1-0 B")
    assert fixture_between(double, "A", "B").occasion == "Second final"
    score(double, "A 1-0 B")
    assert ranking(double) == {"A": 1, "B": 2, "D": 3, "C": 4}
    page = client.get(double.get_absolute_url()).text
    assert all(name in page for name in ("Losers&#x27; final", "Grand final", "Second final"))


def test_correcting_the_grand_final_takes_the_second_final_away(organiser):
    double = cup(organiser, "A B", format="double")
    score(double, "A 1-0 B", "A 0-1 B")
    score(double, "A 1-0 B", fixture=double.fixtures.get(round__part="grand_final"))
    assert (ranking(double), to_play(double)) == ({"A": 1, "B": 2}, [])


def test_someone_who_withdraws_gives_a_walkover_on_both_sides(organiser):
    double = cup(organiser, "A B C D", format="double")
    withdrawals.withdraw(team(double, "D"), organiser, "keep")
    score(double, "B 1-0 C")
    assert to_play(double) == ["AB"]
    score(double, "A 1-0 B")
    assert to_play(double) == ["BC"]


def test_rounds_of_both_sides_share_dates_and_none_is_all_byes(organiser):
    double = drawn(organiser, *"ABCDE", format="double", venue="in_person")
    days = Counter(each.starts_at for each in double.rounds.all())
    assert (double.rounds.count(), len(days)) == (8, 7)


@pytest.mark.parametrize(
    "entrants", [2, 3, 5, 8, *(pytest.param(n, marks=pytest.mark.thorough) for n in (13, 33))]
)
def test_in_a_hall_nobody_is_out_before_two_defeats_and_no_table_has_two_matches(
    organiser, entrants
):
    names = " ".join(f"P{n}" for n in range(entrants))
    double, rng, defeats = started(an_open(organiser, names, format="double")), Random(1), Counter()
    while pending := list(double.fixtures.pending()):
        assert len({each.hall_table for each in pending} - {None}) == len(pending)
        fixture, loser = rng.choice(pending), rng.choice(list(Side))
        corrections.enter_scores({fixture: [(0, 1) if loser == "home" else (1, 0)]}, organiser)
        defeats[fixture.team(loser).name] += 1
    assert all((defeats[name] == 2) == (rank > 1) for name, rank in ranking(double).items())
