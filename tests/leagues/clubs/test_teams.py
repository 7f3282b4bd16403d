"""An entry has its own name, badge, managers and players, whether or not it has a club."""

import pytest

from leagues.clubs.services import applications, clubs, crests, rosters
from leagues.common import permissions
from leagues.competitions.services import draw, entries
from leagues.models import Club, Entry, Side
from tests.support.leagues import club_of, competition_of, drawn, score, team
from tests.support.pages import browser_of

PAGES = "teams/ fixtures/ scorers/ log/ screen/ statistics/ players.csv calendar.ics"


@pytest.fixture
def open_day(clock, organiser, captain, mate, rival):
    """The mate, who belongs to a club, plays under their own name."""
    member = club_of(captain, "A", mate).members.get(user=mate)
    competition = competition_of(organiser, venue="in_person")
    alone = competition.entries.create(name="Odile")
    rosters.set_roster(alone, organiser, [member])
    entries.enter(competition, club_of(rival, "B"), rival)
    draw.publish(competition, organiser, seed=1)
    return competition


def test_an_entrant_with_no_club_is_shown_and_can_win(open_day, client):
    score(open_day, "Odile 2-0 B")
    for page in PAGES.split():
        assert client.get(open_day.get_absolute_url() + page).status_code == 200
    assert (
        '<span class="team team--person"><span>Odile'
        in client.get(open_day.get_absolute_url()).text
    )
    winners = client.get(f"/api/v1/competitions/{open_day.slug}").json()["winners"]
    assert winners == [{"name": "Odile", "club": "", "withdrawn": False, "member_of": ""}]


def test_its_players_manage_it_and_their_club_does_not(open_day, captain, mate):
    fixture, alone = open_day.fixtures.get(), team(open_day, "Odile")
    side = Side.HOME if fixture.home == alone else Side.AWAY
    assert alone.managers() == {mate.pk}
    assert mate.notices.filter(code="drawn").exists()
    url = f"{fixture.get_absolute_url()}line-up/{side}/"
    assert [browser_of(each).get(url).status_code for each in (mate, captain)] == [200, 403]


def test_a_clubs_teams_follow_its_name_badge_and_captain(clock, organiser, captain):
    league = drawn(organiser, "A", "B")
    club = Club.objects.get(name="A")
    club.name, club.main_colour = "Albi", "#123456"
    clubs.update(club, organiser)
    crests.replace(club, organiser, b"a picture")
    applications.apply(club, captain)
    applications.answer(club.applications.get(), organiser, accept=True)
    entry = team(league, "Albi")
    assert (entry.main_colour, entry.crest, entry.kind) == ("#123456", club.crest, "registered")
    assert entry.managers() == {captain.pk}


def test_a_rule_gives_the_same_answer_for_one_row_as_in_a_list(open_day, captain, mate, organiser):
    teams = list(Entry.objects.all())
    for user, names in ((None, []), (captain, []), (mate, ["Odile"]), (organiser, ["B", "Odile"])):
        rule = permissions.may_change_entry
        assert [each.name for each in rule.all(user)] == names
        assert [each.name for each in teams if rule(user, each)] == names
