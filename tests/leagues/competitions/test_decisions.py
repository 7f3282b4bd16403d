"""Whatever can change a champion is seen first, written in the log, and can be taken back."""

from datetime import timedelta

import pytest
from django.utils import timezone

from leagues.clubs.services import members
from leagues.competitions.services import competitions, withdrawals
from leagues.fixtures.services import scoresheets
from leagues.imports.services import imports, uploads
from leagues.models import Adjustment, Fixture, Side, Upload
from leagues.spreadsheets.reading import read_file
from leagues.stages.table_rows import Scope
from leagues.standings import standings
from leagues.standings.scorers import top_scorers
from tests.support.leagues import (
    club_of,
    competition_of,
    drawn,
    forfeit,
    fresh,
    points,
    ranking,
    rows,
    score,
    team,
    to_play,
)
from tests.support.pages import browser_of, confirm, forms_in, open_form, preview

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def desk(organiser):
    return browser_of(organiser)


@pytest.fixture
def league(organiser):
    return drawn(organiser, *"ABC", venue="in_person")


def log_of(competition):
    return [str(line) for line in competition.log.order_by("pk")]


class TestCorrectingAResult:
    @pytest.fixture
    def disputed(self, clock, organiser, captain, rival):
        ours = club_of(captain, "A")
        scorers = [members.add_by_name(ours, captain, name) for name in ("Anne", "Bea", "Cleo")]
        fixture = drawn(organiser, ours, club_of(rival, "B"), venue="in_person").fixtures.get()
        clock.run_until(fixture.starts_at)
        side = Side.HOME if fixture.home.club == ours else Side.AWAY
        for seen, scorer in enumerate(scorers):
            scoresheets.note_goal(fixture, captain, side, scorer, seen)
        scoresheets.submit(fixture, captain)
        scoresheets.dispute(fixture, rival, "The first was offside")
        return fixture, side, scorers

    def test_the_organiser_says_which_goals_stand(self, disputed, desk):
        fixture, side, (anne, _bea, _cleo) = disputed
        form = open_form(desk, f"{fixture.get_absolute_url()}result/")
        lower = form.data(reason="Offside", **{f"{side}_goals": 2})
        assert "Say below which of its goals" in desk.post(form.action, lower).text
        confirm(desk, form.action, lower | {f"{side}_goal_1": "struck"})
        assert list(map(str, top_scorers(fixture.competition))) == ["Bea", "Cleo"]

        form = open_form(desk, form.action)
        confirm(desk, form.action, form.data(reason="Slip", **{f"{side}_goal_2": anne.pk}))
        assert list(map(str, top_scorers(fixture.competition))) == ["Anne", "Bea"]

    @pytest.mark.parametrize("absent", [[Side.HOME], [Side.AWAY], list(Side)])
    def test_a_forfeit_stays_one(self, league, desk, absent):
        fixture = league.fixtures.first()
        forfeit(fixture, *absent)
        before, form = points(league), open_form(desk, f"{fixture.get_absolute_url()}result/")
        confirm(desk, form.action, form.data(reason="A better reason"))
        assert (fresh(fixture).result.kind, points(league)) == ("forfeit", before)

    def test_a_swiss_round_is_said_to_rest_on_the_old_one(self, organiser, desk):
        swiss = drawn(organiser, *"ABCD", format="swiss")
        first, second = swiss.fixtures.for_display()
        for each in (first, second):
            score(swiss, f"{each.home} 1-0 {each.away}")
        data = {"outcome": "played", "home_goals": 0, "away_goals": 1, "reason": "Why"}
        page = preview(desk, f"{first.get_absolute_url()}result/", data).text
        assert "Round 2 was paired on the old result" in page


def test_a_deduction_counts_from_the_round_after_which_it_was_made(league, organiser):
    score(league, "A 1-0 B", "A 1-0 C", "B 1-0 C")
    competitions.adjust_points(Adjustment(entry=team(league, "A"), points=-5), organiser)
    by_round = [standings.compute(league, Scope(up_to_round=n)) for n in (1, 2, 3)]
    assert [sum(row.adjustment for row in each.rows) for each in by_round] == [0, 0, -5]


def test_a_deduction_is_previewed_and_so_is_taking_it_back(league, desk):
    score(league, "A 1-0 B", "A 1-0 C", "B 1-0 C")
    url, data = (
        league.get_absolute_url(),
        {"entry": team(league, "A").pk, "points": -5, "reason": "Why"},
    )
    assert preview(desk, f"{url}adjustments/new/", data).context["preview"].winners == ("A", "B")
    assert ranking(league)["A"] == 1
    confirm(desk, f"{url}adjustments/new/", data)
    assert ranking(league)["B"] == 1
    confirm(desk, f"{url}adjustments/{Adjustment.objects.get().pk}/cancel/")
    assert ranking(league)["A"] == 1


def test_an_old_preview_confirms_nothing(league, desk):
    url, data = (
        f"{league.get_absolute_url()}adjustments/new/",
        {"entry": team(league, "A").pk, "points": -1, "reason": "Why"},
    )
    digest = preview(desk, url, data).context["answers"]
    score(league, "A 1-0 B")
    assert "Nothing is saved yet" in desk.post(url, data | {"previewed": digest}).text
    assert not Adjustment.objects.exists()


def test_new_points_are_previewed_and_logged_with_the_old(league, desk):
    score(league, "A 1-0 B")
    form = open_form(desk, f"{league.get_absolute_url()}settings/points/")
    preview(desk, form.action, form.data(win_points=2))
    assert points(league)[0] == ("A", 3)
    confirm(desk, form.action, form.data(win_points=2))
    assert points(league)[0] == ("A", 2)
    assert "from 3 / 1 / 0 / 0 to 2 / 1 / 0 / 0" in log_of(league)[-1]


def test_a_broken_tie_can_be_taken_back(organiser, desk):
    league = drawn(organiser, "A", "B", promoted=1)
    score(league, "A 0-0 B")
    places = {f"place_{team(league, name).pk}": place for place, name in enumerate("BA", 1)}
    confirm(desk, f"{league.get_absolute_url()}tie/", places)
    assert ranking(league) == {"B": 1, "A": 2}
    url = f"{league.get_absolute_url()}ties/{league.rulings.get().pk}/take-back/"
    assert url in desk.get(f"{league.get_absolute_url()}organise/").text
    confirm(desk, url)
    league.refresh_from_db()
    assert (league.status, log_of(league)[-1][-11:]) == ("running", "1. B, 2. A.")


@pytest.mark.parametrize("fate", ["keep", "void", "forfeit"])
def test_a_withdrawal_can_be_taken_back(league, organiser, desk, fate):
    score(league, "A 2-0 B")
    before, leaver = (points(league), to_play(league)), team(league, "A")
    withdrawals.withdraw(leaver, organiser, fate)
    assert rows(league)["C"].form == []
    url = f"{league.get_absolute_url()}teams/{leaver.pk}/bring-back/"
    assert url in desk.get(f"{league.get_absolute_url()}teams/").text
    confirm(desk, url)
    assert (points(league), to_play(league)) == before


def test_a_withdrawal_says_which_goals_cannot_be_brought_back(organiser, desk):
    league = drawn(organiser, "A", "B", venue="in_person")
    url = f"{league.get_absolute_url()}teams/{team(league, 'A').pk}/withdraw/"
    assert "will be lost" not in preview(desk, url, {"fate": "keep"}).text
    scoresheets.note_goal(league.fixtures.get(), organiser, "home", None, seen=0)
    assert "Its goals will be lost" in preview(desk, url, {"fate": "keep"}).text


def test_a_swiss_that_starts_late_can_be_published(organiser, desk, clock):
    swiss = competition_of(organiser, format="swiss", venue="in_person")
    desk.post(f"{swiss.get_absolute_url()}teams/type-in/", {"clubs": "A\nB\nC\nD"})
    clock.run_until(swiss.first_kick_off + timedelta(minutes=5))
    desk.force_login(organiser)
    form = open_form(desk, f"{swiss.get_absolute_url()}draw/")
    clock.run_until(swiss.first_kick_off + timedelta(minutes=7))
    desk.post(form.action, form.fields)
    assert swiss.fixtures.count() == 2


def test_moving_a_first_leg_past_the_second_is_pointed_out(organiser, desk):
    cup = drawn(organiser, *"ABCD", format="cup", legs=2)
    first = cup.fixtures.filter(leg=1).first()
    url, late = f"{first.get_absolute_url()}move/", first.starts_at + timedelta(days=30)
    assert "will come after the second" in preview(desk, url, {"starts_at": late}).text
    assert fresh(first).starts_at == first.starts_at
    assert desk.post(url, {"starts_at": first.starts_at + timedelta(days=1)}).status_code == 302


class TestADraw:
    @pytest.fixture
    def url(self, organiser, desk):
        league = competition_of(organiser)
        desk.post(f"{league.get_absolute_url()}teams/type-in/", {"clubs": "\n".join("ABCDEFG")})
        return f"{league.get_absolute_url()}draw/"

    def shown(self, response):
        return [list(map(str, each.fixtures)) for each in response.context["preview"]]

    def test_it_is_the_same_on_coming_back_until_it_is_drawn_again(self, url, desk):
        first = self.shown(desk.get(url))
        assert self.shown(desk.get(url)) == first
        other = self.shown(desk.post(url, {"again": ""}, follow=True))
        assert first != other == self.shown(desk.get(url))

    def test_it_names_who_rests(self, url, desk):
        page = desk.get(url)
        assert sorted(str(*each.resting) for each in page.context["preview"]) == list("ABCDEFG")
        assert page.text.count("Not playing:") == 7

    def test_a_long_one_is_shown_in_pages_and_published_whole(self, url, desk, monkeypatch):
        monkeypatch.setattr("leagues.competitions.services.draw_previews.FIXTURES_A_PAGE", 12)
        pages = [desk.get(url, {"page": number}) for number in (1, 2)]
        assert [len(self.shown(page)) for page in pages] == [4, 3]
        desk.post(url, forms_in(pages[1])[0].fields)
        previewed = [name for page in pages for names in self.shown(page) for name in names]
        assert list(map(str, Fixture.objects.all())) == previewed


class TestAnImportedLeague:
    @pytest.fixture
    def league(self, organiser):
        league = competition_of(organiser, venue="in_person")
        imports.save(league, read_file(b"home,away,score\nA,B,1-0\nA,C,1-0"), organiser)
        return league

    def check(self, desk, league, rows):
        cells = f"round,home,away,score\n{rows}"
        return desk.post(f"{league.get_absolute_url()}import/", {"pasted": cells}, follow=True)

    def test_a_file_says_that_it_would_end_it_or_change_its_winner(self, league, desk, organiser):
        assert "This ends the competition." in self.check(desk, league, "3,B,C,5-0").text
        assert league.fixtures.count() == 2
        imports.save(league, read_file(b"round,home,away,score\n3,B,C,5-0"), organiser)
        assert self.check(desk, league, "1,A,B,0-1").context["preview"].winners == ("A", "B")

    def test_a_file_is_not_saved_over_what_its_preview_never_showed(self, league, desk):
        form = forms_in(self.check(desk, league, "1,A,B,1-0\n3,B,C,"))[0]
        score(league, "A 0-4 B")
        desk.post(form.action, form.data(press="save"))
        uploads.save(Upload.objects.get().pk)
        assert "has changed since your preview" in desk.get(form.action).text
        assert points(league)[0] == ("B", 3)

    def test_drawing_the_rest_says_which_matches_will_be_forfeits(self, league, desk, organiser):
        withdrawals.withdraw(team(league, "C"), organiser, "keep")
        form = open_form(desk, f"{league.get_absolute_url()}draw/the-rest/")
        page = preview(desk, form.action, form.data(first_date=timezone.localdate())).text
        assert "C has withdrawn, so its new matches will be forfeits." in page
