from datetime import date

import pytest
from django.core.management import CommandError

from leagues.competitions.services import corrections, rest_of_season, withdrawals
from leagues.models import Competition
from tests.support.commands import output_of
from tests.support.leagues import drawn, points, ranking, score, team, to_play

HEADER = "date,home,away,score\n"
FIRST_LEG = "2027-01-06,A,B,1-0\n2027-01-13,B,C,2-0\n2027-01-20,C,A,0-3\n"
URL = "/competitions/liga/draw/the-rest/"
ANSWERS = {"legs": 2, "first_date": "2027-03-03", "kick_off": "20:00", "days_between": 14}


@pytest.fixture
def load(clock, organiser, client, tmp_path):
    def run(rows):
        (tmp_path / "season.csv").write_text(HEADER + rows)
        output_of("import_results", tmp_path / "season.csv", "--competition=liga")
        Competition.objects.update(organiser=organiser)
        return Competition.objects.get()

    client.force_login(organiser)
    return run


def test_half_a_season_is_completed_from_the_desk_after_a_preview(load, client):
    league = load(FIRST_LEG)
    assert URL in client.get("/competitions/liga/organise/").text
    assert client.get(URL).context["form"]["first_date"].value() == date(2027, 3, 3)
    confirmed = ANSWERS | {"previewed": client.post(URL, ANSWERS).context["answers"]}
    client.post(URL, confirmed | {"days_between": 1})
    assert to_play(league) == []

    client.post(URL, confirmed)
    assert [
        (each.round.number, str(each), f"{each.starts_at.astimezone(league.zone):%d/%m %H}")
        for each in league.fixtures.pending()
    ] == [(4, "B – A", "03/03 20"), (5, "C – B", "17/03 20"), (6, "A – C", "31/03 20")]
    assert "No match is missing" in client.post(URL, confirmed).text
    assert URL not in client.get("/competitions/liga/organise/").text
    score(league, "A 1-0 B", "B 1-0 C", "A 1-0 C")
    assert ranking(league) == {"A": 1, "B": 2, "C": 3}


@pytest.mark.parametrize("from_a_file", [False, True])
@pytest.mark.parametrize(("fate", "expected"), [("keep", [9, 6, 0]), ("void", [3, 0, 0])])
def test_a_team_that_has_withdrawn_gets_no_match_to_play(
    load, organiser, from_a_file, fate, expected
):
    league = load(FIRST_LEG)
    withdrawals.withdraw(team(league, "C"), organiser, fate)
    if from_a_file:
        load("2027-03-03,B,A,\n2027-03-10,C,B,\n2027-03-17,A,C,\n")
    else:
        rest_of_season.publish(league, organiser, date(2027, 3, 3))
    assert to_play(league) == ["AB"]
    assert [total for _name, total in points(league)] == expected


def test_the_limits_are_stated(load, client, organiser):
    load("".join(f"2027-01-06,H{each},V{each},1-0\n" for each in range(33)))
    assert "Beyond 64 teams" in client.post(URL, ANSWERS).text
    url = drawn(organiser, "A", "B").get_absolute_url() + "draw/the-rest/"
    assert "Only an imported league" in client.post(url, ANSWERS).text


@pytest.mark.parametrize(("fate", "expected"), [("void", [3, 0, 0]), ("forfeit", [9, 6, 0])])
def test_importing_the_whole_file_again_undoes_no_withdrawal(load, organiser, fate, expected):
    league = load(FIRST_LEG)
    withdrawals.withdraw(team(league, "C"), organiser, fate)
    for month in ("03", "04"):
        load(f"{FIRST_LEG}2027-{month}-03,B,A,\n2027-{month}-10,C,B,9-0\n2027-{month}-17,A,C,\n")
        assert to_play(league) == ["AB"]
        assert [total for _name, total in points(league)] == expected


def test_a_match_that_is_there_twice_is_named_and_can_be_cancelled(load, client, organiser):
    league = load(f"{FIRST_LEG}2027-02-03,B,A,\n2027-02-10,B,A,1-1\n")
    assert "A and B already have 3 matches" in client.post(URL, ANSWERS).text
    corrections.cancel(league.fixtures.pending().get(), organiser, "Replayed")
    rest_of_season.publish(league, organiser, date(2027, 3, 3))
    score(league, "A 1-0 C", "B 1-0 C")
    assert ranking(league) == {"A": 1, "B": 2, "C": 3}


def test_a_drawn_match_that_comes_back_with_its_sides_swapped_is_refused(load, organiser):
    rest_of_season.publish(load(FIRST_LEG), organiser, date(2027, 3, 3))
    with pytest.raises(CommandError, match="the other way round"):
        load("2027-03-05,A,B,2-2\n")
