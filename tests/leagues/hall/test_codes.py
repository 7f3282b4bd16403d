import re

import pytest
from django.test import Client

from canonniers_site.accounts.models import User
from games.models import Game
from leagues.clubs.services import codes, members, ratings
from leagues.competitions.services import entries, people
from leagues.models import Club, Member, Rating
from leagues.pages.account_deletion import delete_account
from tests.support.leagues import club_of, competition_of, drawn, fresh, score
from tests.support.match_night import kicked_off
from tests.support.pages import browser_of, forms_in
from tests.support.people import an_open, for_players, own_page, started
from tests.support.routes import SIGN_UP
from tests.support.tables import table_of

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def school(organiser):
    competition = for_players(organiser, "Odile Marc", venue="online")
    codes.make_missing(competition, organiser)
    return started(competition)


def player(name):
    return User.objects.get(first_name=name)


def tablet_of(name):
    tablet, code = Client(), player(name).code
    assert tablet.post("/code/", {"code": f" {code[:4]}-{code[4:]}".lower()}).status_code == 302
    return tablet


def is_signed_in(client):
    return client.get("/notices/").status_code == 200


def test_the_organiser_prints_codes_that_seat_typed_players(organiser, clock):
    competition, desk = for_players(organiser, "Odile Marc", venue="online"), browser_of(organiser)
    page = desk.post(f"{competition.get_absolute_url()}codes/", follow=True)
    printed = re.findall(r"<code>(\w{4})-(\w{4})</code>", page.text)
    assert list(map("".join, printed)) == [player("Marc").code, player("Odile").code]
    game = kicked_off(clock, started(competition).fixtures.get(), player("Odile"), player("Marc"))
    assert sorted((seat.name, seat.bot) for seat in game.seats.all()) == [
        ("Marc", ""),
        ("Odile", ""),
    ]
    competition.refresh_from_db()
    assert competition.entry_policy == "approval"


def test_a_code_also_seats_a_member_of_a_typed_club(organiser, clock):
    league = drawn(organiser, "A", "B")
    members.add_by_name(Club.objects.get(name="A"), organiser, "Odile")
    codes.make_missing(league, organiser)
    game = kicked_off(clock, league.fixtures.get(), player("Odile"))
    assert [seat.name for seat in game.seats.filter(bot="")] == ["Odile"]


def test_an_organiser_gets_no_code_for_another_clubs_member(organiser, captain):
    club = club_of(captain, "A")
    members.add_by_name(club, captain, "Odile")
    league = drawn(organiser, club, "B")
    codes.make_missing(club, captain)
    assert (
        player("Odile").code[:4]
        not in browser_of(organiser).get(f"{league.get_absolute_url()}codes/").text
    )


def test_a_new_code_signs_out_the_old_one(school, organiser):
    tablet, old = tablet_of("Odile"), player("Odile").code
    member = Member.objects.get(name="Odile")
    browser_of(organiser).post(f"{school.get_absolute_url()}codes/?reset={member.pk}")
    assert not is_signed_in(tablet)
    assert "Nobody has this code" in tablet.post("/code/", {"code": old}).text
    assert is_signed_in(tablet_of("Odile"))


def test_no_code_at_all_signs_nobody_in(organiser, client):
    assert "Nobody has this code" in client.post("/code/", {"code": "----"}).text


def test_a_code_meets_no_strangers(school, stranger, captain):
    tablet, club = tablet_of("Odile"), club_of(captain, "A")
    fixture, table = school.fixtures.get().get_absolute_url(), table_of(stranger, "club")
    closed = ["/play/friends/", f"{table.get_absolute_url()}sit/", "/clubs/new/", "/account/"]
    closed += [f"/clubs/a/join/{club.invitation}/", "/clubs/a/requests/new/", "/competitions/new/"]
    for url in [*closed, f"{fixture}messages/new/"]:
        assert tablet.post(url, {"text": "Hello", "number": 1}).status_code == 403, url
    elsewhere = for_players(stranger, name="Elsewhere")
    assert "takes a full account" in tablet.post(own_page(elsewhere), {"name": "Odile"}).text


def test_a_code_reads_no_chat(organiser, rival):
    competition = for_players(organiser, "Odile")
    people.enter(competition, rival, "Rival")
    codes.make_missing(competition, organiser)
    url = started(competition).fixtures.get().get_absolute_url()
    browser_of(rival).post(f"{url}messages/new/", {"text": "Where do you live?"})
    assert "Where do you live?" in browser_of(rival).get(url).text
    assert "Where do you live?" not in tablet_of("Odile").get(url).text


def test_a_code_makes_nobody_public(organiser, captain, client):
    club = club_of(captain, "School")
    ladder = for_players(captain, club=club, listed=False)
    kids = [members.add_by_name(club, captain, name, [ladder]) for name in ("Odile", "Marc")]
    people.enter_members(ladder, captain, club, [[each] for each in kids], here=False)
    codes.make_missing(club, captain)
    score(started(ladder), "Odile 1-0 Marc")
    ratings.refresh()
    league = competition_of(organiser, name="Public")
    entries.enter(league, club, captain)
    for url in ("/", "/clubs/school/", "/ratings/", "/competitions/public/teams/"):
        assert "Odile" not in client.get(url).text
    assert client.get(f"/players/{player('Odile').username}/").status_code == 404
    assert not Rating.objects.exists()


def test_a_member_who_is_removed_loses_their_code(captain):
    club = club_of(captain, "School")
    members.add_by_name(club, captain, "Odile")
    codes.make_missing(club, captain)
    tablet = tablet_of("Odile")
    members.remove(club.members.get(name="Odile"), captain)
    assert not is_signed_in(tablet)


def test_codes_end_with_the_account_of_the_only_captain(captain):
    club = club_of(captain, "School")
    members.add_by_name(club, captain, "Odile")
    codes.make_missing(club, captain)
    tablet = tablet_of("Odile")
    delete_account(captain)
    assert not is_signed_in(tablet)


def test_a_series_begun_on_a_tablet_stays_at_its_real_table_and_leaves_an_old_tablet_blank(
    organiser, clock
):
    final = for_players(organiser, "Odile Marc", format="cup", tie_legs=3)
    codes.make_missing(final, organiser)
    url = f"{started(final).fixtures.get().get_absolute_url()}together/"
    old, new = tablet_of("Odile"), tablet_of("Odile")
    for tablet in (old, new):
        table = tablet.post(url, {"rival": player("Marc").pk, "secret": player("Marc").code}).url
    new.post(f"{table}device/")
    assert ['class="held' in each.get(table).text for each in (old, new)] == [False, True]
    new.post(f"{table}resign/")
    clock.run(hours=1)
    assert [(each.leg, each.venue) for each in final.fixtures.pending()] == [(2, "in_person")]


def test_one_organisers_code_opens_nothing_at_anothers_open(school, stranger):
    tablet, open_ = tablet_of("Odile"), an_open(stranger)
    tablet.post(own_page(open_), {"name": "Odile B"})
    assert open_.roster_places.get().user != player("Odile")


def test_next_player_leaves_nothing_of_the_last(school):
    tablet = tablet_of("Odile")
    assert "no-store" in tablet.get(own_page(school))["Cache-Control"]
    page = tablet.post("/code/next/", follow=True)
    assert "Odile" not in page.text
    assert dict(tablet.session) == {}


def test_a_code_becomes_a_full_account_with_its_matches(school, client):
    tablet, code = tablet_of("Odile"), player("Odile").code
    tablet.post("/code/account/", SIGN_UP)
    assert tablet.get("/account/").status_code == 200
    assert "Nobody has this code" in client.post("/code/", {"code": code}).text
    assert client.login(username="odile", password=SIGN_UP["password1"])
    assert "against Marc" in client.get(own_page(school)).text
    assert [each.name for each in codes.holders(school, school.organiser)] == ["Marc"]


def test_two_play_a_fixture_on_one_tablet_once_the_rival_has_typed_their_code(school, clock):
    tablet, fixture = tablet_of("Odile"), school.fixtures.get()
    form = forms_in(tablet.get(f"{fixture.get_absolute_url()}together/"))[-1]
    assert "not the code" in tablet.post(form.action, form.data(secret=player("Odile").code)).text
    table = tablet.post(form.action, form.data(secret=player("Marc").code)).url
    game = Game.objects.get()
    while not game.has_ended:
        tablet.post(f"{table}device/")
        tablet.post(
            f"{table}move/", {"action": game.record().replay().legal[0], "version": game.version}
        )
        version = game.version
        game.refresh_from_db()
        assert game.version > version
    clock.settle()
    assert fresh(fixture).result.source == "table"


def test_a_rival_with_an_account_agrees_with_their_password(organiser, captain, rival):
    competition = for_players(organiser)
    for user in (captain, rival):
        people.enter(competition, user, user.username)
    url, tablet = (
        f"{started(competition).fixtures.get().get_absolute_url()}together/",
        browser_of(captain),
    )
    assert tablet.post(url, {"rival": rival.pk, "secret": "a guess"}).status_code == 200
    tablet.post(url, {"rival": rival.pk, "secret": "a long password"})
    assert {seat.user for seat in Game.objects.get().seats.all()} == {captain, rival}
    assert tablet.session["_auth_user_id"] == str(captain.pk)
