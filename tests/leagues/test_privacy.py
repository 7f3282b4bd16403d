"""Typed names, unlisted competitions and the reasons for rulings reach only whom they should."""

import re
from datetime import date

import pytest
from django.core.management import CommandError
from django.test import Client
from django.urls import reverse

from leagues.clubs.services import applications, members, rosters
from leagues.competitions.services import addresses, competitions, entries, seasons
from leagues.fixtures.services import scoresheets
from leagues.imports.services import uploads
from leagues.models import Club, Competition, Member, Upload
from leagues.pages import account_deletion
from tests.support.commands import output_of
from tests.support.leagues import club_of, competition_of, drawn, score, team
from tests.support.match_night import kicked_off
from tests.support.pages import browser_of
from tests.support.tables import play_to_the_end

NAME = "Odile Martin"
ROSTER = f"Club;Joueur\nAlbi;{NAME}\nCholet;\n"
REASON = "X, 14, had no licence"


def shows(text, url, user=None):
    return text in browser_of(user).get(url).text


def says_noindex(url):
    page = Client().get(url)
    assert page.status_code == 200, url
    return page.get("X-Robots-Tag") == "noindex" or b'content="noindex"' in page.content


def imported(by, text=ROSTER, into=None, **answers):
    client = browser_of(by)
    url = f"{into.get_absolute_url()}import/" if into else "/competitions/import/"
    page = client.post(url, {"name": "Écoles", "pasted": text, **answers})
    client.post(page.url, {"press": "save"})
    upload = Upload.objects.latest("pk")
    uploads.save(upload.pk)
    return Competition.objects.get(uploads=upload)


@pytest.fixture
def schools(clock, organiser):
    return imported(organiser)


@pytest.fixture
def albi(schools):
    return Club.objects.get(name="Albi")


class TestTypedNames:
    def test_they_are_shown_only_with_their_competition(self, schools, albi, organiser, stranger):
        url = albi.get_absolute_url()
        assert shows(NAME, f"{schools.get_absolute_url()}teams/")
        assert [shows(NAME, url, each) for each in (None, stranger, organiser)] == [
            False,
            False,
            True,
        ]
        assert not shows(NAME, f"{url}requests/new/", stranger)
        schools.listed = True
        competitions.update(schools, organiser, ["listed"])
        assert shows(NAME, url)

    def test_they_do_not_follow_their_club_elsewhere(self, schools, albi, organiser, mate):
        public = competition_of(organiser)
        entries.type_in(public, organiser, [("Albi", "")])
        competitions.add_co_organiser(public, organiser, mate)
        home = public.get_absolute_url()
        roster = f"{home}teams/{team(public, 'Albi').pk}/roster/"
        for url in (albi.get_absolute_url(), f"{home}teams/", f"{home}players.csv", roster):
            assert not shows(NAME, url, mate)
        assert not shows(schools.slug, albi.get_absolute_url(), mate)
        browser_of(organiser).post(roster, {"members": albi.members.get().pk})
        assert shows(NAME, f"{home}players.csv")

    @pytest.mark.parametrize("listed", [False, True])
    def test_they_go_on_to_a_next_season_that_is_no_more_public(self, schools, organiser, listed):
        imported(organiser, "Home;Away;Score\nAlbi;Cholet;1-0\nCholet;Albi;0-0", schools)
        following = seasons.start_next(schools, organiser, date(2028, 3, 1), listed)
        assert following.listed is listed
        assert shows(NAME, f"{following.get_absolute_url()}teams/") is not listed

    def test_they_go_with_their_last_competition(self, schools, albi, organiser):
        second = imported(organiser, name="Collèges")
        competitions.delete(schools, organiser)
        assert shows(NAME, f"{second.get_absolute_url()}teams/")
        competitions.delete(second, organiser)
        assert not Member.objects.exists()
        assert Client().get(albi.get_absolute_url()).status_code == 404
        account_deletion.delete_account(organiser)
        assert not Club.objects.exists()

    def test_a_captains_list_is_the_clubs_until_it_enters(self, clock, captain, mate, organiser):
        club, league = club_of(captain, "A", mate), competition_of(organiser)
        members.add_by_name(club, captain, NAME)
        assert [shows(NAME, "/clubs/a/", each) for each in (None, mate)] == [False, True]
        entries.enter(league, club, captain)
        assert shows(NAME, "/clubs/a/")
        competitions.delete(league, organiser)
        assert [shows(NAME, "/clubs/a/", each) for each in (None, mate)] == [False, True]

    def test_a_new_one_goes_only_where_it_is_meant(self, schools, albi, organiser):
        public = competition_of(organiser)
        entries.type_in(public, organiser, [("Albi", "")])
        answers = {"name": "Luc", "competitions": schools.pk}
        browser_of(organiser).post(f"{albi.get_absolute_url()}members/new/", answers)
        pages = (f"{each.get_absolute_url()}teams/" for each in (schools, public))
        assert [shows("Luc", url) for url in pages] == [True, False]


class TestUnlisted:
    def test_an_import_is_listed_only_if_asked(self, schools, albi, organiser):
        for url in ("/competitions/ecoles/players.csv", "/clubs/albi/", "/api/v1/clubs/albi"):
            assert Client().get(url).status_code == 404
        assert imported(organiser, name="Ligue", listed="on").slug == "ligue"

    def test_everything_in_it_says_noindex(self, clock, organiser):
        for listed in (False, True):
            league = drawn(organiser, f"A{listed}", f"B{listed}", listed=listed)
            home, fixture = league.get_absolute_url(), league.fixtures.get()
            pages = ("", "", "teams/", "players.csv", "calendar.ics", "embed/standings/", "screen/")
            urls = [home + page for page in pages] + [f"/api/v1/competitions/{league.slug}"]
            urls += [fixture.get_absolute_url(), fixture.home.club.get_absolute_url()]
            assert set(map(says_noindex, urls)) == {not listed}

    def test_unlisting_closes_the_old_addresses(self, clock, organiser, tmp_path):
        league = imported(organiser, listed="on")
        answers = {"name": league.name, "format": "league"}
        page = browser_of(organiser).post(
            "/competitions/ecoles/settings/general/", answers, follow=True
        )
        assert "It has a new, secret link" in page.text
        for url in ("/competitions/ecoles/players.csv", "/clubs/albi/"):
            assert Client().get(url).status_code == 404
        (tmp_path / "roster.csv").write_text(ROSTER)
        with pytest.raises(CommandError, match=f"--competition {Competition.objects.get().slug}"):
            output_of("import_results", tmp_path / "roster.csv", "--competition=ecoles")

    def test_so_does_a_moderators_unlisting(self, clock, organiser, staff):
        league = competition_of(organiser)
        url = reverse("admin:leagues_competition_change", args=[league.pk])
        staff.post(url, {"name": league.name})
        assert Client().get(league.get_absolute_url()).status_code == 404

    @pytest.mark.parametrize("is_over", [False, True])
    def test_no_old_link_leads_to_a_new_address(
        self, derby, clock, organiser, captain, rival, is_over
    ):
        fixture = derby(listed=False)
        league, game = fixture.competition, kicked_off(clock, fixture, captain, rival)
        if is_over:
            play_to_the_end(game, clock)
        other = drawn(organiser, "C", "D", listed=False, division_above=league)
        browser_of(organiser).post(f"{league.get_absolute_url()}address/")
        assert Client().get(league.get_absolute_url()).status_code == 404
        league.refresh_from_db()
        for url in (game.get_absolute_url(), f"{other.get_absolute_url()}seasons/"):
            assert not shows(league.slug, url)
        assert Client().get(game.get_absolute_url()).status_code == (404 if is_over else 200)
        assert all(league.slug in notice.url for notice in captain.notices.all())

    def test_a_guessable_address_from_before_works_until_a_new_one_is_asked_for(
        self, clock, organiser
    ):
        league = competition_of(organiser)
        Competition.objects.update(listed=False)
        assert says_noindex(league.get_absolute_url())
        assert shows("Its address can be guessed", "/", organiser)

    def test_a_players_calendar_can_have_a_new_address(self, captain):
        client = browser_of(captain)
        assert "/calendars/" in client.post("/account/calendar/", follow=True).text
        assert client.get(f"/calendars/{captain.feed_key}.ics").status_code == 404


class TestReasons:
    @pytest.fixture
    def league(self, clock, organiser, captain, mate, rival):
        teams = club_of(captain, "A", mate), "B", club_of(rival, "C")
        return drawn(organiser, *teams, venue="in_person")

    @pytest.fixture(params=["result", "replay", "cancel", "withdraw", "adjust"])
    def rule(self, request, league, organiser):
        score(league, "A 1-0 B")
        home, entry = league.get_absolute_url(), team(league, "A")
        fixture = league.fixtures.exclude(result=None).get().get_absolute_url()
        url = {
            "withdraw": f"{home}teams/{entry.pk}/withdraw/",
            "adjust": f"{home}adjustments/new/",
        }.get(request.param, f"{fixture}{request.param}/")
        answers = {"reason": REASON, "outcome": "both_absent", "starts_at": "2027-05-01T20:00"}
        answers |= {"fate": "keep", "entry": entry.pk, "points": -3}

        def rule(**more):
            client = browser_of(organiser)
            page = client.post(url, answers | more)
            if found := re.search(r'name="previewed" value="(\w+)"', page.text):
                client.post(url, answers | more | {"previewed": found[1]})
            return [home, f"{home}log/", fixture, "/clubs/a/", f"{home}embed/standings/"]

        return rule

    def test_one_is_for_the_organisers_and_the_clubs_concerned(self, rule, organiser, mate, rival):
        urls = rule()
        readers = (None, rival, mate, organiser)
        seen = [any(shows(REASON, url, reader) for url in urls) for reader in readers]
        assert seen == [False, False, True, True]

    def test_one_can_be_published_and_taken_back(self, rule, league, organiser):
        urls = rule(publish="on", is_reason_public="on")
        assert shows(REASON, urls[1])
        browser_of(organiser).post(f"{urls[1]}{league.log.get(reason=REASON).pk}/reason/")
        assert not any(shows(REASON, url) for url in urls)

    def test_a_captains_objection_is_never_published(self, league, captain, rival, organiser):
        fixture = league.fixtures.exclude(home__club__name="B").exclude(away__club__name="B").get()
        scoresheets.submit(fixture, captain)
        scoresheets.dispute(fixture, rival, REASON)
        log = f"{league.get_absolute_url()}log/"
        browser_of(organiser).post(f"{log}{league.log.get().pk}/reason/", {"publish": ""})
        for url in (log, fixture.get_absolute_url()):
            assert [shows(REASON, url, each) for each in (None, captain)] == [False, True]


def test_a_new_address_is_not_given_to_someone_who_was_removed(clock, organiser, stranger, mate):
    league = imported(organiser)
    for helper in (stranger, mate):
        competitions.add_co_organiser(league, organiser, helper)
    competitions.remove_co_organiser(league, organiser, stranger)
    addresses.renew(league, organiser)
    assert [user.notices.last().url for user in (stranger, mate)] == [
        "/",
        league.get_absolute_url(),
    ]


def test_deleting_an_unlisted_competition_frees_no_name(clock, organiser, captain):
    secret = imported(organiser)
    applications.apply(club := team(secret, "Albi").club, captain)
    applications.answer(club.applications.get(), organiser, accept=True)
    club.refresh_from_db()
    members.add_by_name(club, captain, "Luc Petit", [secret])
    competitions.delete(secret, organiser)
    assert list(map(str, club.members.all())) == ["captain", "Luc Petit"]
    entry = entries.enter(competition_of(organiser), club, captain)
    assert list(map(str, entry.roster.all())) == ["captain"]


def test_a_name_that_is_taken_off_the_roster_leaves_the_clubs_page(clock, organiser):
    league = imported(organiser, listed="on")
    assert shows(NAME, "/clubs/albi/")
    rosters.set_roster(team(league, "Albi"), organiser, [])
    assert not shows(NAME, "/clubs/albi/")
