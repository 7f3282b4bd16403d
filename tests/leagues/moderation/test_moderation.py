import re

import pytest
from django.test import Client

from canonniers_site.notifications.models import Notice
from games.engine.cards import Card
from games.models import Game
from leagues.clubs.services import applications, members
from leagues.common import log
from leagues.fixtures.services import negotiation
from leagues.moderation.models import Report
from tests.support.leagues import club_of, competition_of, drawn
from tests.support.match_night import kicked_off
from tests.support.pages import open_form
from tests.support.tables import play, table_of


def edit(staff, url, **changes):
    """Send an admin form back as it came, but for `changes`."""
    context = staff.get(url).context
    forms = [context["adminform"].form]
    for inline in context["inline_admin_formsets"]:
        forms += [inline.formset.management_form, *inline.formset.forms]
    data = {each.html_name: each.value() for form in forms for each in form} | changes
    return staff.post(url, {name: value for name, value in data.items() if value is not None})


def act(staff, url, action, *chosen):
    data = {"action": action, "_selected_action": [each.pk for each in chosen]}
    return staff.post(url, data, follow=True)


@pytest.fixture
def fixture(clock, organiser, captain, rival):
    return drawn(organiser, club_of(captain, "Vilain"), club_of(rival, "B")).fixtures.get()


class TestReports:
    def test_a_visitor_reports_a_club_from_its_page_and_the_staff_are_told(
        self, client, staff, fixture
    ):
        link = re.search(r'href="(/report/[^"]+)"', client.get("/clubs/vilain/").text)[1]
        assert client.post(link, {"reason": "A rude name"}).url == "/clubs/vilain/"
        notice = Notice.objects.get(user__is_staff=True)
        assert "A rude name" in staff.get(notice.url).text

    def test_only_those_who_can_read_a_message_report_it_and_staff_remove_it(
        self, client, staff, fixture, captain, rival, stranger
    ):
        negotiation.post(fixture, captain, "An insult")
        url = f"/report/message/{fixture.messages.get().pk}/"
        client.force_login(stranger)
        assert client.get(url).status_code == 403
        client.force_login(rival)
        client.post(url, {"reason": "Rude"})
        act(staff, "/admin/moderation/report/", "remove_messages", Report.objects.get())
        assert "An insult" not in client.get(fixture.get_absolute_url()).text
        assert Report.objects.get().is_settled


class TestRenaming:
    def pages(self, client, fixture, game):
        urls = [each.get_absolute_url() for each in (fixture, fixture.competition, game)]
        return "".join(client.get(url).text for url in [*urls, "/notices/"])

    def test_a_clubs_old_name_leaves_tables_and_notices(
        self, client, staff, clock, fixture, captain, rival
    ):
        game = kicked_off(clock, fixture, captain, rival)
        client.force_login(rival)
        assert "Vilain" in self.pages(client, fixture, game)
        club = captain.memberships.get().club
        edit(staff, f"/admin/leagues/club/{club.pk}/change/", name="Gentil")
        assert "Vilain" not in self.pages(client, fixture, game)

    def test_so_does_a_players(self, staff, clock, fixture, captain, rival):
        game = kicked_off(clock, fixture, captain, rival)
        edit(staff, f"/admin/accounts/user/{captain.pk}/change/", username="joueur")
        assert {seat.name for seat in game.seats.all()} == {"joueur", "rival"}
        assert captain.memberships.get().name == "joueur"

    def test_a_name_that_is_taken_is_refused(self, staff, fixture, captain):
        url = f"/admin/leagues/club/{captain.memberships.get().club_id}/change/"
        assert "Another club has this name" in edit(staff, url, name="b").text
        assert "already exists" in edit(staff, url, slug="b").text

    def test_a_name_leaves_rankings_and_the_clubs_own_notices(self, staff, fixture, captain, mate):
        club = captain.memberships.get().club
        applications.apply(club, mate)
        log.write(fixture.competition, "lots_drawn", None, order="1. Vilain, 2. Vilain Canard")
        edit(staff, f"/admin/leagues/club/{club.pk}/change/", name="Gentil")
        assert "1. Gentil, 2. Vilain Canard" in "".join(map(str, fixture.competition.log.all()))
        assert "Vilain" not in "".join(map(str, captain.notices.all()))


class TestMatches:
    def test_no_card_is_shown_or_can_be_searched_for(self, staff, captain, rival):
        game = table_of(captain, rival)
        for page in ("", f"{game.pk}/change/"):
            assert Card.TIR_AU_BUT not in staff.get(f"/admin/games/game/{page}").text
        for model, lookup in (("games/game", "deck__0"), ("accounts/user", "password__contains")):
            assert staff.get(f"/admin/{model}/?{lookup}=passe").status_code == 400

    def test_only_the_names_can_be_changed(self, staff, captain, rival):
        game = table_of(captain, rival)
        play(game, captain, game.record().replay().legal[0])
        before = Game.objects.values().get()
        changes = {"seats-0-name": "Joueur", "version": 0, "status": "over", "blanc_goals": 9}
        edit(staff, f"/admin/games/game/{game.pk}/change/", **changes)
        assert (Game.objects.values().get(), game.seats.first().name) == (before, "Joueur")


class TestAccounts:
    def test_a_reset_link_sets_a_new_password_once(self, client, staff, captain):
        page = act(staff, "/admin/accounts/user/", "make_reset_link", captain)
        link = page.context["link"]
        client.post(client.get(link).url, dict.fromkeys(["password1", "password2"], "trois buts"))
        captain.refresh_from_db()
        assert captain.check_password("trois buts")
        assert Client().get(link, follow=True).context["token_fail"]

    def test_a_moderator_cannot_take_over_an_administrator_or_make_staff(
        self, staff, admin_user, captain
    ):
        page = act(staff, "/admin/accounts/user/", "make_reset_link", admin_user)
        assert "Only an administrator" in page.text
        edit(staff, f"/admin/accounts/user/{captain.pk}/change/", is_staff=True)
        captain.refresh_from_db()
        assert not captain.is_staff

    def test_a_moderator_cannot_take_over_a_competition(self, staff, fixture, organiser, rival):
        league = fixture.competition
        edit(staff, f"/admin/leagues/competition/{league.pk}/change/", name="N", organiser=rival.pk)
        league.refresh_from_db()
        assert (league.name, league.organiser) == ("N", organiser)

    def test_a_suspended_account_is_signed_out(self, client, staff, captain):
        client.force_login(captain)
        edit(staff, f"/admin/accounts/user/{captain.pk}/change/", is_active=False)
        assert client.get("/account/").url.startswith("/accounts/login/")


class TestAfterAModeratorsChange:
    def test_a_user_is_told_their_new_username(self, staff, captain):
        edit(staff, f"/admin/accounts/user/{captain.pk}/change/", username="polite")
        assert "Sign in as polite" in str(captain.notices.get())

    def test_a_captain_is_told_and_cannot_put_the_names_back(self, staff, captain, client):
        club = club_of(captain, "Vilain")
        members.add_by_name(club, captain, "Gros mot")
        edit(
            staff, f"/admin/leagues/club/{club.pk}/change/", name="Poli", **{"members-1-name": "X"}
        )
        assert [each.facts["name"] for each in captain.notices.order_by("pk")] == ["Poli", "X"]
        client.force_login(captain)
        for url, name in (("edit/", "VILAIN"), ("members/new/", "gros mot")):
            form = open_form(client, club.get_absolute_url() + url)
            assert "A moderator removed" in client.post(form.action, form.data(name=name)).text

    def test_an_organiser_is_told_and_cannot_put_the_name_back(self, staff, organiser, client):
        league = competition_of(organiser, name="Vilain")
        url = f"/admin/leagues/competition/{league.pk}/change/"
        edit(staff, url, name="Poli", new_address="on")
        assert (
            client.get("/competitions/vilain/").status_code,
            organiser.notices.filter(code="name_changed").count(),
        ) == (404, 1)
        client.force_login(organiser)
        form = open_form(client, "/competitions/poli/settings/general/")
        assert "A moderator removed" in client.post(form.action, form.data(name="Vilain")).text
