"""Every way into a club or a team leads somewhere."""

import pytest
from django.core.exceptions import ValidationError

from leagues.clubs.services import applications, members, rosters
from leagues.competitions.services import entries
from leagues.fixtures.services import line_ups
from leagues.models import Side
from leagues.standings.scorers import top_scorers
from tests.support.leagues import club_of, competition_of, drawn, score
from tests.support.pages import browser_of, forms_in

pytestmark = pytest.mark.usefixtures("clock")


def test_a_returning_member_claims_a_name_and_keeps_the_goals_of_both(organiser, captain, mate):
    club = club_of(captain, "A", mate)
    former, typed = club.members.get(user=mate), members.add_by_name(club, captain, "Odile")
    league = drawn(organiser, club, "B")
    score(league, "A 2-0 B")
    for scorer in (former, typed):
        league.fixtures.get().result.goal_piles.create(side="home", scorer=scorer)
    members.remove(former, mate)
    members.admit(club, mate, typed)
    assert [(str(each), each.member.user, each.goals) for each in top_scorers(league)] == [
        ("Odile", mate, 2)
    ]


def test_a_request_for_a_name_that_is_taken_is_accepted_without_it(captain, mate, stranger):
    club = club_of(captain, "A")
    typed = members.add_by_name(club, captain, "Odile")
    applications.apply(club, stranger, typed)
    members.admit(club, mate, typed)
    applications.answer(club.applications.get(), captain, accept=True)
    assert club.members.get(user=stranger).name == "stranger"


def test_a_second_clubs_link_says_which_roster_the_player_stays_on(derby, mate, rival):
    derby()
    club = rival.memberships.get().club
    page = browser_of(mate).get(f"/clubs/b/join/{club.invitation}/").text
    assert "In Coupe de Bourgogne you play for A, and stay on its roster." in page


def test_a_captain_joins_another_clubs_roster_only_by_choice(organiser, captain, rival):
    club_of(rival, "B")
    club, league = club_of(captain, "A", rival), competition_of(organiser)
    entry = entries.enter(league, club, captain)
    assert list(map(str, entry.roster.all())) == ["captain"]
    assert "only if you choose" in str(rival.notices.get())
    with pytest.raises(ValidationError, match="rival captains another club"):
        rosters.set_roster(entry, captain, list(club.members.all()))
    client = browser_of(rival)
    (form,) = (
        each for each in forms_in(client.get(league.get_absolute_url())) if "/play/" in each.action
    )
    client.post(form.action, form.fields)
    assert list(map(str, entry.roster.all())) == ["captain", "rival"]


def test_a_member_with_no_account_cannot_be_picked_to_play_online(derby, captain):
    fixture, club = derby(), captain.memberships.get().club
    typed = members.add_by_name(club, captain, "Odile")
    side = Side.HOME if fixture.home.club == club else Side.AWAY
    assert (
        "Odile" not in browser_of(captain).get(f"{fixture.get_absolute_url()}line-up/{side}/").text
    )
    with pytest.raises(ValidationError, match="with an account"):
        line_ups.pick(fixture, captain, side, [typed])
