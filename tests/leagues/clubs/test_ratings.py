import pytest

from games.services import breaks
from games.services.visitors import Visitor
from leagues.clubs.services import careers, ratings
from leagues.models import Rating
from leagues.standings import forecasts
from tests.support.leagues import club_of, drawn, score
from tests.support.match_night import arrive, kicked_off
from tests.support.tables import play_to_the_end, table_of


def rated():
    if ratings.outdated():
        ratings.refresh()
    return {
        str(each.club or each.user): each.points - ratings.START for each in Rating.objects.all()
    }


def test_resigning_is_a_rated_loss_that_a_correction_turns_round(
    derby, clock, client, captain, rival
):
    fixture = derby()
    breaks.resign(kicked_off(clock, fixture, captain, rival), Visitor(captain))
    clock.settle()
    before = rated()
    assert before["B"] == before["rival"] == -before["A"] == -before["captain"] > 0
    assert f"{ratings.START + before['B']}?" in client.get("/ratings/").text
    score(fixture.competition, "A 1-0 B")
    assert rated() == {name: -points for name, points in before.items()}


@pytest.mark.parametrize("absence", ["forfeit", "computer"])
def test_a_no_show_moves_no_rating(derby, clock, rival, absence):
    fixture = arrive(clock, derby(absence=absence), rival, minutes=15)
    for table in fixture.tables.all():
        play_to_the_end(table.game, clock)
    assert (fixture.results.count(), rated()) == (1, {})


def test_a_club_without_a_captain_moves_no_rating(clock, organiser, captain):
    score(drawn(organiser, club_of(captain, "A"), "B"), "A 1-0 B")
    assert rated() == {}


def test_a_rating_is_provisional_until_five_matches(clock, client, organiser, captain, rival):
    clubs = club_of(captain, "A"), club_of(rival, "B")
    for legs, provisional in ((4, True), (1, False)):
        score(drawn(organiser, *clubs, legs=legs), *["A 1-0 B"] * legs)
        rated()
        page = client.get("/clubs/a/").text
        assert ("Provisional" in page, "<polyline" in page) == (provisional, True)


def test_a_players_page_counts_what_the_record_shows(clock, client, captain, mate):
    game = table_of(captain, "club", mate, "club")
    play_to_the_end(game, clock)
    match, career = game.record().replay(), careers.of(captain)
    piles = [len(pile.cards) for pile in match.goal_piles if pile.seat == 0]
    saves = [
        each
        for each in match.events
        if (each.what, each.seat, each.situation) == ("laid", 0, "save")
    ]
    assert (career.matches, career.goals, career.saves) == (1, len(piles), len(saves))
    assert (career.longest_pile, career.partners) == (max(piles, default=0), [(mate, 1)])
    assert "/players/mate/" in client.get("/players/captain/").text


def test_the_run_in_marks_certainties_at_once_and_estimates_when_celery_has_run(
    clock, client, organiser
):
    league = drawn(organiser, *"ABCD", relegated=1)
    assert forecasts.prospects(league) == []
    score(league, "A 1-0 B", "A 1-0 C", "A 1-0 D", "B 1-0 C", "B 1-0 D")
    assert [each.certain for each in forecasts.prospects(league)] == ["title", "safe", "", ""]
    assert forecasts.prospects(league)[2].chances is None
    forecasts.refresh(league.pk)
    assert sum(each.chances["relegation"] for each in forecasts.prospects(league)) == pytest.approx(
        1
    )
    assert "Percentages are estimates" in client.get(league.get_absolute_url()).text
    score(league, "A 0-1 C")
    assert forecasts.prospects(league)[2].chances is None
