import pytest

from leagues.clubs.services import members, rosters
from leagues.competitions.services import entries
from leagues.models import Club, Room
from leagues.pages.account_deletion import delete_account
from tests.support.leagues import club_of, competition_of, drawn, team
from tests.support.pages import browser_of, forms_in, open_form

pytestmark = pytest.mark.usefixtures("clock")


def names(entry):
    return sorted(place.member.name for place in entry.roster.all())


def test_a_neighbour_can_play_in_a_clubs_room_but_not_change_it(captain, rival, stranger):
    for user, name, town in (
        (captain, "A", "Cluny"),
        (rival, "B", "Cluny"),
        (stranger, "C", "Dax"),
    ):
        club_of(user, name, town=town)

    def save(user, club, **answers):
        browser, url = browser_of(user), f"/clubs/{club}/home/"
        return browser.post(url, open_form(browser, url).data(**answers)).status_code

    assert (
        save(captain, "a", home_weekday=4, **{"room-name": "Parc", "room-address": "Rue Haute"})
        == 302
    )
    room = Room.objects.get()
    assert (save(rival, "b", room=room.pk), save(stranger, "c", room=room.pk)) == (302, 200)
    save(captain, "a", **{"room-address": "Rue Basse"})
    assert "Parc, Rue Basse" in browser_of().get("/clubs/b/").text
    save(rival, "b", **{"room-name": "Ours"})
    assert {each.name: each.room.name for each in Club.objects.exclude(room=None)} == {
        "A": "Parc",
        "B": "Ours",
    }


def test_a_short_name_reaches_the_table(organiser, captain):
    league, browser = drawn(organiser, club_of(captain, "Amicale"), "B"), browser_of(captain)
    url = "/clubs/amicale/edit/"
    browser.post(url, open_form(browser, url).data(short_name="AMI"))
    assert 'aria-hidden="true">AMI</span>' in browser_of().get(league.get_absolute_url()).text


def test_a_pasted_list_adds_all_its_members_or_none(captain):
    club, browser = club_of(captain, "A"), browser_of(captain)
    page = browser.post("/clubs/a/members/new/", {"name": "Odile\nPaul\nodile"})
    assert ("odile is already a member" in page.text, club.members.count()) == (True, 1)
    browser.post("/clubs/a/members/new/", {"name": "Odile\tMartin\r\n\r\n Paul \r\n"})
    assert [each.name for each in club.members.all()] == ["captain", "Odile Martin", "Paul"]


def test_a_second_team_leads_to_sharing_out_the_players(organiser, captain, mate, rival, stranger):
    club, league = club_of(captain, "A", mate, rival, stranger), competition_of(organiser)
    entries.enter(league, club, captain)
    browser = browser_of(captain)
    url = browser.post(f"{league.get_absolute_url()}teams/enter/", {"club": "a"}).url
    browser.post(url, open_form(browser, url).fields)
    assert [names(each) for each in league.entries.all()] == [
        ["captain", "mate"],
        ["rival", "stranger"],
    ]


def test_roster_changes_after_the_draw_are_logged_and_name_the_player_to_few(
    organiser, captain, mate
):
    club = club_of(captain, "A")
    league = drawn(organiser, club, "B")
    members.admit(club, mate)
    rosters.set_roster(team(league, "A"), captain, [captain.memberships.get()])
    assert [(e.code, e.reason) for e in league.log.all()] == [
        ("roster_left", "mate"),
        ("roster_joined", "mate"),
    ]
    log = f"{league.get_absolute_url()}log/"
    assert [">mate<" in browser_of(each).get(log).text for each in (None, organiser)] == [
        False,
        True,
    ]
    delete_account(mate)
    assert not league.log.filter(reason="mate").exists()


@pytest.mark.parametrize(("button", "roster"), [(0, ["captain", "mate"]), (1, ["captain"])])
def test_a_newcomer_can_need_the_organisers_approval(organiser, captain, mate, button, roster):
    club = club_of(captain, "A")
    league = drawn(organiser, club, "B", roster_approval=True)
    members.admit(club, mate)
    entry = team(league, "A")
    rosters.set_roster(entry, captain, list(club.members.all()))
    assert names(entry) == ["captain"]
    browser = browser_of(organiser)
    desk = browser.get(organiser.notices.get(code="roster_asked").url)
    (form,) = [each for each in forms_in(desk) if "roster-requests" in each.action]
    browser.post(form.action, form.buttons[button])
    assert (names(entry), entry.roster_requests.count()) == (roster, 0)
    assert captain.notices.first().code == ["roster_joined", "roster_refused"][button]
