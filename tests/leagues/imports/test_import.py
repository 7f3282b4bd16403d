import json

import pytest
from django.core.management import CommandError

from leagues.imports.services import imports
from leagues.models import Adjustment, Club, Competition, Fixture, Result
from tests.support.commands import output_of
from tests.support.leagues import club_of, drawn

HEADER = "date,home,away,home_goals,away_goals\n"
SEASON = "2026-10-03,Mâcon,Cluny,3,1\n2026-10-10,cluny,Tournus,0,0\n2026-10-17,Tournus,MACON,,\n"


@pytest.fixture
def load(db, tmp_path):
    def run(rows, *options):
        path = tmp_path / "results.csv"
        path.write_text(HEADER + rows)
        options = options if "--dry-run" in options else ("--competition=liga", *options)
        table = json.loads(output_of("import_results", path, "--format=json", *options))
        return [(row["club"], row["points"]) for row in table]

    return run


def test_a_file_makes_a_competition_its_clubs_and_its_table(load):
    assert load(SEASON) == [("Mâcon", 3), ("Tournus", 1), ("Cluny", 1)]
    assert output_of("standings", "liga", "--format=csv").splitlines()[:2] == [
        "rank,club,played,won,drawn,lost,goals_for,goals_against,points,goal_difference,adjustment,group",
        "1,Mâcon,1,1,0,0,3,1,3,2,0,",
    ]


def test_a_dry_run_saves_nothing(load):
    assert load(SEASON, "--dry-run")[0] == ("Mâcon", 3)
    assert (Club.objects.count(), Competition.objects.count()) == (0, 0)


def test_importing_again_doubles_nothing(load):
    options = "--points=2,1,0", "--adjust=macon=-4"
    assert load(SEASON, *options) == load(SEASON, *options) == load(SEASON)
    assert load(SEASON)[-1] == ("Mâcon", -2)
    assert (Fixture.objects.count(), Result.objects.count()) == (3, 2)


def test_a_corrected_file_corrects_and_keeps_the_old_version(load):
    load(SEASON)
    assert load(SEASON.replace("03,Mâcon,Cluny,3,1", "03,Mâcon,Cluny,0,1"))[0] == ("Cluny", 4)
    assert (Fixture.objects.count(), Result.objects.count()) == (3, 3)


def test_a_corrected_date_moves_the_match(load):
    assert load(SEASON) == load(SEASON.replace("10-03", "10-04"))
    assert (Fixture.objects.count(), Fixture.objects.first().starts_at.day) == (3, 4)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("03,Mâcon,Cluny,3,1", "04,Mâcon,Cluny,0,1", "Row 2: It may correct the 3–1"),
        ("Mâcon,Cluny,3,1", "Cluny,Mâcon,1,3", "Row 2: .* the other way round"),
    ],
)
def test_a_row_that_may_or_may_not_be_a_known_match_is_refused(load, old, new, cause):
    load(SEASON)
    with pytest.raises(CommandError, match=cause):
        load(SEASON.replace(old, new))


@pytest.mark.parametrize(
    ("known", "later"),
    [
        ("2027-02-05 19:00,A,B,1,0\n2027-02-05 21:00,A,B,,\n", "2027-02-05 21:00,A,B,0,4\n"),
        (",A,B,1,0\n,A,B,,\n", ",A,B,0,4\n"),
    ],
)
def test_the_result_of_a_second_meeting_leaves_the_first_alone(load, known, later):
    load(known)
    assert load(later) == [("B", 3), ("A", 3)]


def test_the_settings_of_an_existing_competition_are_not_rewritten(load):
    load(SEASON)
    with pytest.raises(CommandError, match="for a new competition"):
        load(SEASON, "--points=2,1,0")


def test_a_file_of_later_results_adds_to_the_earlier_ones(load):
    load(SEASON)
    assert load("2027-01-09,Mâcon,Cluny,1,0\n")[0] == ("Mâcon", 6)


def test_clubs_may_meet_four_times_with_no_dates(load):
    rows = ",A,B,1,0\n,B,A,0,1\n" * 2
    assert load(rows) == load(rows) == [("A", 12), ("B", 0)]


def test_an_import_never_touches_a_strangers_club(load, captain):
    registered = club_of(captain, "Cluny")
    load(SEASON)
    assert not registered.entries.exists()


def test_an_imported_fixture_is_not_played_by_robots(load, clock):
    load(SEASON)
    clock.run(days=1)
    assert Result.objects.count() == 2


def test_results_so_far_are_no_finished_season(load):
    load(SEASON.rsplit("2026-10-17", 1)[0])
    assert Competition.objects.get().status == "running"
    load(SEASON.replace(",,", ",1,1"))
    assert Competition.objects.get().status == "running"  # it may be the halfway point
    load("2027-01-02,Cluny,Mâcon,0,0\n2027-01-09,Tournus,Cluny,0,0\n2027-01-16,Mâcon,Tournus,0,0\n")
    assert Competition.objects.get().status == "finished"


@pytest.mark.parametrize(
    ("rows", "option", "cause"),
    [
        (SEASON + "2026-10-24,A,B,1,\n", "--points=3,1,0", "Row 5: The goals of one side"),
        (SEASON, "--adjust=Dijon=-1", "no club “Dijon”"),
        (SEASON, "--points=three", "such as 3,1,0"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_saved(load, rows, option, cause):
    with pytest.raises(CommandError, match=cause):
        load(rows, option)
    assert not Competition.objects.exists()


def test_a_name_like_a_formula_stays_text(load):
    load("2026-10-03,=1+1,B,1,0\n")
    assert "\n1,'=1+1," in output_of("standings", "liga", "--format=csv")


def test_a_result_without_goal_piles_has_its_page(load, client):
    load(SEASON)
    assert "3–1" in client.get(Fixture.objects.first().get_absolute_url()).text


def test_of_two_namesakes_the_one_with_its_town_is_adjusted(clock, organiser, captain, rival):
    league = drawn(organiser, club_of(captain, "Racing"), club_of(rival, "Racing", town="Mâcon"))
    imports.set_adjustments(league, {"Racing (Mâcon)": -3})
    assert Adjustment.objects.get().entry.club.town == "Mâcon"


def test_what_the_page_would_ask_is_refused_with_the_flag_that_answers_it(load):
    rows = "03/04/2027,A,B,1,0\nannulé,B,A,2,0\n"
    with pytest.raises(CommandError, match=r"--row 3=cancelled(.|\n)*--dates month-first"):
        load(rows)
    with pytest.raises(CommandError, match="no question for --row 2"):
        load(rows, "--dates=month-first", "--row=3=cancelled", "--row=2=cancelled")
    assert not Competition.objects.exists()
    assert load(rows, "--dates=month-first", "--row=3=cancelled") == [("A", 3), ("B", 0)]
    assert Fixture.objects.first().starts_at.month == 3
