import io
import json

import openpyxl
import pytest

from games.engine.record import Record
from leagues.competitions.services import competitions, corrections, draw, entries
from leagues.fixtures.services import scheduling
from leagues.imports.services import import_plan, imports
from leagues.models import Adjustment, Competition, Side
from leagues.publishing.services.exports import EXPORTS, fixtures
from leagues.spreadsheets.reading import read_file
from tests.support.leagues import club_of, competition_of, drawn, forfeit, points, score, team

FORMATS = ["csv", "csv?separator=semicolon", "xlsx"]


@pytest.fixture
def league(clock, organiser):
    league = drawn(organiser, "=1+1", "Mâcon", '"L\'Œil"', "@D")
    played, absent, both, postponed, cancelled, _ = league.fixtures.all()
    score(league, f"{played.home} 2-1 {played.away}")
    forfeit(absent, Side.HOME)
    forfeit(both, *Side)
    scheduling.postpone(postponed, organiser)
    corrections.cancel(cancelled, organiser, "Snow")
    return league


def download(client, league, name, language="fr"):
    return client.get(
        f"/competitions/{league.slug}/{name}", headers={"Accept-Language": language}
    ).content


class TestExports:
    @pytest.mark.parametrize("what", EXPORTS)
    @pytest.mark.parametrize("format_", FORMATS)
    @pytest.mark.parametrize("language", ["fr", "en"])
    def test_importing_one_back_changes_nothing(self, client, league, what, format_, language):
        member = team(league, "Mâcon").club.members.create(name="+9")
        league.fixtures.first().result.goal_piles.create(side="home", scorer=member)
        plan = import_plan.plan(
            league, read_file(download(client, league, f"{what}.{format_}", language))
        )
        assert (plan.added, plan.changed, plan.new_clubs) == ([], [], {})

    @pytest.mark.parametrize("format_", FORMATS)
    def test_the_fixtures_rebuild_the_competition_elsewhere(
        self, client, league, stranger, format_
    ):
        copy = competition_of(stranger, venue="in_person")
        imports.save(copy, read_file(download(client, league, f"fixtures.{format_}")), stranger)
        assert ([*fixtures(copy)], points(copy)) == ([*fixtures(league)], points(league))

    def test_namesakes_from_two_towns_are_told_apart(
        self, client, clock, organiser, captain, rival
    ):
        league = drawn(
            organiser, club_of(captain, "Racing"), club_of(rival, "Racing", town="Mâcon")
        )
        assert (
            import_plan.plan(league, read_file(download(client, league, "fixtures.csv"))).unchanged
            == 1
        )

    def test_a_name_like_a_formula_stays_text(self, client, league):
        sheet = openpyxl.load_workbook(
            io.BytesIO(download(client, league, "standings.xlsx"))
        ).active
        assert {cell.data_type for cell in sheet["B"]} == {"s"}
        assert "=1+1" in [cell.value for cell in sheet["B"]]
        assert b",'=1+1," in download(client, league, "standings.csv")

    def test_french_excel_gets_its_mark_semicolons_and_headings(self, client, league):
        text = download(client, league, "results.csv?separator=semicolon").decode()
        assert text.startswith("\ufeffJournée;Date;Heure;Domicile;Extérieur;")


def test_page_export_and_api_agree_on_a_deduction(client, clock, organiser):
    league = drawn(organiser, "A", "B")
    score(league, "A 1-0 B")
    competitions.adjust_points(
        Adjustment(entry=team(league, "A"), points=-4, reason="Late"), organiser
    )
    items = client.get(f"/api/v1/competitions/{league.slug}/standings").json()["items"]
    assert (
        [(each["club"], each["points"]) for each in items]
        == points(league)
        == [("B", 0), ("A", -1)]
    )
    assert b"\r\n2,A,1,1,0,0,1,0,-1," in download(client, league, "standings.csv")


class TestTheApi:
    def test_has_records_and_piles_of_finished_matches_only(
        self, client, clock, organiser, settings
    ):
        league = competition_of(organiser)
        entries.add_robots(league, organiser, 3)
        draw.publish(league, organiser, seed=1)
        clock.run_until(league.first_kick_off)
        settings.BOT_PACE_MS = 1000
        clock.run_until(league.rounds.get(number=2).starts_at)
        base = f"/api/v1/competitions/{league.slug}"
        first, second, _ = client.get(f"{base}/fixtures").json()["items"]
        (record,) = client.get(f"{base}/records").json()["items"]
        assert (second["status"], record["fixture"]) == ("playing", first["id"])
        goals = Record.from_json(record["record"]).replay().score
        assert goals[record["home_plays_as"]] == first["result"]["home_goals"]
        assert client.get(f"{base}/goal-piles").json()["count"] == sum(goals.values())

    def test_is_paged_described_and_read_only(self, client, league):
        page = client.get("/api/v1/clubs", {"limit": 3, "offset": 3}).json()
        assert (page["count"], len(page["items"])) == (4, 1)
        assert client.get("/api/v1/clubs", {"offset": 10**30}).status_code == 422
        assert client.post("/api/v1/clubs").status_code == 405
        assert (
            "/api/v1/competitions/{slug}/standings"
            in client.get("/api/v1/openapi.json").json()["paths"]
        )

    def test_lists_nothing_unlisted(self, client, league):
        Competition.objects.update(listed=False)
        assert [
            client.get(f"/api/v1/{each}").json()["count"] for each in ("clubs", "competitions")
        ] == [0, 0]


@pytest.mark.parametrize(
    ("page", "framed"), [("embed/standings/", True), ("embed/fixtures/", True), ("", False)]
)
def test_only_the_embeds_may_be_framed(client, league, page, framed):
    answer = client.get(f"/competitions/{league.slug}/{page}")
    assert "Mâcon" in answer.text
    assert (
        "X-Frame-Options" not in answer,
        "frame-ancestors *" in answer["Content-Security-Policy"],
    ) == (framed, framed)


def test_a_link_to_a_match_has_a_preview(client, league):
    page = client.get(league.fixtures.first().get_absolute_url()).text
    assert '(2–1)">' in page.split('property="og:title"')[1].split("\n")[0]


def test_a_user_downloads_their_own_data_and_no_live_deck(client, derby, clock, captain):
    derby()
    client.force_login(captain)
    client.post("/play/computer/", {"size": 2, "level": "club"})
    data = json.loads(client.get("/account/data.json").content)
    assert (data["account"]["email"], data["clubs"][0]["club__name"]) == (captain.email, "A")
    assert data["matches"] == []
