"""A finished season stays as it was, and can be given earlier ones."""

import re
from datetime import date

import pytest
from django.core.exceptions import ValidationError

from leagues.clubs.services import clubs, crests
from leagues.competitions.services import competitions, seasons
from leagues.desk.services import earlier_seasons
from leagues.imports.services import imports
from leagues.models import Club
from leagues.spreadsheets.reading import read_file
from tests.support.federations import club, league_in, play, player
from tests.support.leagues import club_of, competition_of, drawn, rows, score, team
from tests.support.pages import browser_of, confirm, preview


def rename(old, new, by, **options):
    renamed = club(old)
    renamed.name = new
    return clubs.update(renamed, by, **options)


def imported(organiser, text, **settings):
    competition = competition_of(organiser, name="Old", venue="in_person", **settings)
    imports.save(competition, read_file(f"home,away,score\n{text}".encode()), organiser)
    return competition


@pytest.fixture
def finished(federation, organiser, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    league = league_in(federation, "Albi", "Brest")
    crests.replace(club("Albi"), organiser, b"old crest")
    play(league, "Albi 1-0 Brest", player("Odile", "Albi", organiser))
    league.refresh_from_db()
    return league


def test_a_finished_season_keeps_its_names_and_crests(
    finished, organiser, django_capture_on_commit_callbacks
):
    following = seasons.start_next(finished, organiser, date(2028, 3, 1))
    urls = [finished.get_absolute_url() + e for e in ("", "scorers/", "teams/", "standings.csv")]

    def pages():
        return [re.sub(r'version=\d+|value="\w{64}"', "", browser_of().get(e).text) for e in urls]

    before = pages()
    with django_capture_on_commit_callbacks(execute=True):
        crests.replace(rename("Albi", "Albi United", organiser), organiser, b"new crest")
    assert pages() == before
    assert list(following.entries.values_list("name", flat=True)) == ["Albi United", "Brest"]
    for season, picture in ((finished, b"old crest"), (following, b"new crest")):
        page = browser_of().get(f"{season.get_absolute_url()}teams/").text
        assert browser_of().get(re.search(r'crest" src="(.*?)"', page)[1]).content == picture


def test_an_organiser_can_mend_a_name_in_her_past_seasons_but_a_captain_cannot(
    finished, organiser, captain
):
    rename("Albi", "Alby", organiser, is_a_correction=True)
    assert list(rows(finished)) == ["Alby", "Brest"]
    league = drawn(organiser, club_of(captain, "Dax"), "Eu", name="Other")
    score(league, "Dax 1-0 Eu")
    rename("Dax", "Rude", captain, is_a_correction=True)
    assert list(rows(league)) == ["Dax", "Eu"]


def test_staff_can_take_a_name_and_a_crest_out_of_history(
    finished, organiser, stranger, tmp_path, django_capture_on_commit_callbacks
):
    crests.replace(rename("Albi", "Polite", organiser), organiser, None)
    stranger.is_staff = True
    stranger.save()
    chosen = {"action": "rewrite_history", "_selected_action": club("Polite").pk}
    with django_capture_on_commit_callbacks(execute=True):
        browser_of(stranger).post("/admin/leagues/club/", chosen)
    assert (team(finished, "Polite").crest, list(tmp_path.rglob("*.png"))) == ("", [])
    assert "Albi" not in " ".join(map(str, finished.log.all()))


def test_a_file_finds_a_renamed_club_under_either_name(finished, federation, organiser):
    rename("Albi", "Albi United", organiser)
    home = finished.fixtures.get().home.name
    row = "Albi United,Brest,1-0" if home == "Albi" else "Brest,Albi United,0-1"
    assert (
        imports.save(finished, read_file(f"home,away,score\n{row}".encode()), None).unchanged == 1
    )
    later = imported(organiser, "Albi,Brest,2-0", federation=federation)
    assert (list(rows(later)), Club.objects.count()) == (["Albi United", "Brest"], 2)


def test_an_earlier_season_that_merges_no_club_is_linked_in_one_step(finished, organiser):
    old = imported(organiser, "Caen,Dax,2-0")
    url = f"{finished.get_absolute_url()}seasons/earlier/"
    assert browser_of(organiser).post(url, {"earlier": old.pk}).status_code == 302
    finished.refresh_from_db()
    assert finished.seasons() == [old, finished]


def test_an_imported_season_is_linked_before_and_its_clubs_are_the_federations(
    finished, federation, organiser
):
    old = imported(organiser, "Brest,Albi,2-0\nCaen,Albi,0-0\nCaen,Brest,0-1")
    front = finished.get_absolute_url()
    browser_of().get(front)  # it is now cached
    linking = browser_of(organiser), f"{front}seasons/earlier/", {"earlier": old.pk}
    assert "the same name: Albi, Brest." in preview(*linking).text
    assert (federation.competitions.count(), federation.mergers.count()) == (1, 0)
    confirm(*linking)
    finished.refresh_from_db()
    assert finished.seasons() == [old, finished]
    assert sorted(federation.clubs.values_list("name", flat=True)) == ["Albi", "Brest", "Caen"]
    assert team(old, "Brest").club == team(finished, "Brest").club
    assert f'href="{old.get_absolute_url()}"' in browser_of().get(front).text
    with pytest.raises(ValidationError):
        earlier_seasons.link(finished, finished.previous_season, organiser)
    earlier_seasons.unlink(finished, organiser)
    assert f'href="{old.get_absolute_url()}"' not in browser_of().get(front).text


def test_the_switcher_keeps_the_tab_and_drops_a_season_once_it_is_unlisted(finished, organiser):
    following = seasons.start_next(finished, organiser, date(2028, 3, 1))
    front = finished.get_absolute_url()
    assert f"{following.get_absolute_url()}scorers/" in browser_of().get(f"{front}scorers/").text
    assert "D1 2028" in browser_of().get(front).text
    following.listed = False
    competitions.update(following, organiser, ["listed"])
    assert "D1 2028" not in browser_of().get(front).text
    assert "D1 2028" in browser_of(organiser).get(front).text
