import pytest

from leagues.rules.names import name_key
from leagues.rules.outcomes import Outcome, Scoring, Verdict, conceded_score, verdict_of
from leagues.rules.standings import Rulebook, standings
from leagues.rules.tiebreaks import PRESETS, Criterion

CIRCLE = "A 1-0 B, B 3-0 C, C 2-1 A, A 4-0 D, B 1-0 D, C 1-0 D"


def table(results, criteria="goal-difference", teams="ABCD", **rulebook):
    outcomes = []
    for home, score, away in map(str.split, results.split(",")):
        goals = [int(each) for each in score.split("-")]
        outcomes.append(Outcome(home, away, *goals, verdict_of(*goals)))
    criteria = PRESETS[criteria] if isinstance(criteria, str) else criteria
    return standings(teams, outcomes, Rulebook(criteria=criteria, **rulebook))


def order(*args, **kwargs):
    return "".join(place.team for place in table(*args, **kwargs).places)


@pytest.mark.parametrize(
    ("preset", "expected"),
    [("goal-difference", "ABCD"), ("head-to-head", "BACD"), ("uefa", "BACD"), ("fifa", "ABCD")],
)
def test_a_three_way_tie_under_each_preset(preset, expected):
    assert order(CIRCLE, preset) == expected


def test_a_goalless_draw_counts_and_an_unplayed_match_does_not():
    places = table("A 0-0 B").places
    assert [(p.rank, p.tally.played, p.tally.points) for p in places] == [(1, 1, 1)] * 2 + [
        (3, 0, 0)
    ] * 2


def test_teams_that_nothing_separates_share_a_rank_in_the_given_order():
    places = table("A 1-0 D, C 0-0 B").places
    assert [(place.rank, place.team) for place in places] == [
        (1, "A"),
        (2, "B"),
        (2, "C"),
        (4, "D"),
    ]


def test_uefa_applies_head_to_head_again_to_those_still_level():
    results = "A 1-2 B, A 3-0 C, A 2-3 D, B 1-3 C, B 0-2 D, C 0-2 D"
    only_once = [each for each in PRESETS["uefa"] if each is not Criterion.H2H_AGAIN]
    assert (order(results, "uefa"), order(results, only_once)) == ("DACB", "DABC")


def test_a_mini_table_ignores_adjustments():
    assert order("A 1-0 B, A 0-9 C", "head-to-head", "AB", adjustments={"B": 3}) == "AB"


def test_each_tie_keeps_what_broke_it():
    (tie,) = table(CIRCLE, "head-to-head").ties
    (split,) = tie.splits
    assert (tie.points, split.criterion) == (6, Criterion.H2H_GOAL_DIFFERENCE)
    assert split.values == {"B": 2, "A": 0, "C": -2}
    assert split.mini_table["A"].played == 2


def test_a_double_forfeit_is_a_loss_for_both():
    outcome = Outcome("A", "B", 0, 0, Verdict.BOTH_LOSE, forfeit=True)
    places = standings("AB", [outcome], Rulebook(Scoring(forfeit=-1))).places
    assert [(p.tally.lost, p.tally.drawn, p.tally.points) for p in places] == [(1, 0, -1)] * 2


@pytest.mark.parametrize(
    ("score", "counted"), [((1, 6), (1, 6)), ((4, 0), (0, 3)), ((2, 4), (0, 3)), ((1, 4), (0, 3))]
)
def test_giving_up_never_improves_the_score(score, counted):
    assert conceded_score(*score, 3) == counted


def test_spellings_of_one_name_share_a_key():
    spellings = ["L'Œil de Mâcon", " l’oeil  DE MACON", "L Œil-de-Ma\u0302con", "L'Œil\xa0de Mâcon"]
    assert len({name_key(each) for each in spellings}) == 1
    assert name_key("Cluny 2") != name_key("Cluny")
