import csv
from datetime import date

import pytest

from leagues.competitions.services import competitions, draw, seasons
from leagues.models import Adjustment
from tests.support.federations import club, league_in, play, player
from tests.support.leagues import score, team
from tests.support.pages import browser_of


@pytest.fixture
def season(federation, organiser):
    top = league_in(federation, "A", "B", relegated=1)
    below = league_in(federation, "C", "D", name="D2 2027", promoted=1, division_above=top)
    cup = league_in(federation, "A", "C", name="Cup", format="cup")
    league_in(federation, "Hidden", "Too", name="Secret", listed=False)
    odile = player("Odile", "A", organiser)
    play(top, "A 2-0 B", odile, odile)
    score(below, "C 1-0 D")
    score(cup, "C 1-0 A")
    top.refresh_from_db()
    return top


def test_the_report_has_tables_brackets_promotions_scorers_and_who_took_part(federation, season):
    page = browser_of().get(f"{federation.get_absolute_url()}report/")
    cup, top, below = page.context["chapters"]
    assert page.context["season"] == "2026–27"
    assert [list(map(str, each.winners)) for each in (cup, top, below)] == [["C"], ["A"], ["C"]]
    assert (top.exchange.down, below.exchange.up) == ([team(season, "B")], below.winners)
    assert [(str(each), each.goals) for each in top.scorers] == [("Odile", 2)]
    assert (page.text.count('class="bracket"'), page.text.count("data standings")) == (1, 2)
    assert "Hidden" not in page.text


def test_a_season_is_placed_by_its_first_match_and_the_federations_month(
    federation, season, organiser
):
    draw.publish(seasons.start_next(season, organiser, date(2027, 9, 1)), organiser, 1)
    url = f"{federation.get_absolute_url()}report/"
    assert browser_of().get(url).context["seasons"] == {2027: "2027–28", 2026: "2026–27"}
    assert len(browser_of().get(url, {"season": 2026}).context["chapters"]) == 3
    federation.first_month = 1
    federation.save()
    assert browser_of().get(url).context["seasons"] == {2027: "2027"}


def test_each_winner_has_a_diploma(federation, season):
    page = browser_of().get(f"{federation.get_absolute_url()}diplomas/")
    assert [(str(e), str(e.competition)) for e in page.context["winners"]] == [
        ("C", "Cup"),
        ("A", "D1 2027"),
        ("C", "D2 2027"),
    ]
    assert "Odile" in browser_of().get(f"{season.get_absolute_url()}diploma/").text


def test_the_all_time_table_adds_seasons_up_with_typed_titles(federation, season, organiser):
    second = seasons.start_next(season, organiser, date(2027, 9, 1))
    draw.publish(second, organiser, 1)
    score(second, "A 3-1 C")
    browser_of(organiser).post(
        f"{second.get_absolute_url()}seasons/winners/", {"winners": "1987-88, b\n1986 Les Anciens"}
    )
    lines = browser_of().get(f"{federation.get_absolute_url()}all-time/").context["all_time"]
    assert [
        (e.name, e.tally.points, e.tally.played, e.tally.goals_for, e.titles) for e in lines
    ] == [
        ("A", 6, 2, 5, 2),
        ("C", 3, 2, 2, 2),
        ("B", 0, 1, 0, 1),
        ("D", 0, 1, 0, 0),
    ]
    assert "D1 1987-88" in browser_of().get(club("B").get_absolute_url()).text
    assert "Les Anciens" in browser_of().get(f"{season.get_absolute_url()}seasons/").text


def test_a_line_with_no_year_is_refused_and_the_list_stays(season, organiser):
    url, client = f"{season.get_absolute_url()}seasons/winners/", browser_of(organiser)
    client.post(url, {"winners": "1990, A"})
    assert "Morlac — Write the year" in client.post(url, {"winners": "Morlac"}).text
    assert [str(each) for each in season.past_winners.all()] == ["1990, A"]


def test_the_exported_log_gives_a_reason_only_to_those_who_may_read_it(
    federation, season, organiser
):
    penalty = Adjustment(entry=team(season, "B"), points=-1, reason="=Late")
    competitions.adjust_points(penalty, organiser)

    def last_line(user, of):
        text = browser_of(user).get(f"{of.get_absolute_url()}log.csv").content.decode("utf-8-sig")
        line = list(csv.DictReader(text.splitlines()))[-1]
        return line["competition"], line["event"], line["reason"]

    event = "The points of B are adjusted by -1."
    assert last_line(None, season) == ("D1 2027", event, "")
    assert last_line(organiser, season) == last_line(organiser, federation)
    assert last_line(organiser, season) == ("D1 2027", event, "'=Late")
