from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from leagues.challenges.services import friendlies
from leagues.clubs.services import clubs, members, ratings
from leagues.fixtures.services import challenges, negotiation, scoresheets
from leagues.models import Club, Competition, Fixture, Rating
from tests.support.leagues import club_of, fresh
from tests.support.match_night import kicked_off
from tests.support.pages import browser_of, open_form
from tests.support.tables import play_to_the_end


@pytest.fixture
def both(clock, captain, rival):
    return club_of(captain, "Albi"), club_of(rival, "Brive")


@pytest.fixture
def challenge(both, captain):
    when = [timezone.now() + timedelta(days=3)]
    return lambda venue="in_person": friendlies.challenge(
        *both, captain, when, hosts=True, venue=venue
    )


def agreed(fixture, rival):
    negotiation.accept(fixture.messages.get(), rival, 0)
    return fresh(fixture)


def test_a_club_challenges_another_from_its_page_and_both_show_the_result(
    both, captain, rival, client, clock
):
    ours, url = browser_of(captain), "/clubs/brive/challenge/"
    assert url in ours.get("/clubs/brive/").text
    ours.post(url, open_form(ours, url).data(first="2027-03-05T20:00"))
    fixture = Fixture.objects.get()
    assert str(rival.notices.get()) == "Albi challenges your club to a friendly."
    assert "Answer an offer of times" in browser_of(rival).get("/").text
    assert "Albi" not in client.get("/clubs/brive/").text

    fixture = agreed(fixture, rival)
    assert "Friendly match" in client.get("/clubs/brive/").text
    play_to_the_end(kicked_off(clock, fixture, captain, rival), clock)
    for slug, other in (("albi", "Brive"), ("brive", "Albi")):
        page = client.get(f"/clubs/{slug}/")
        assert [(each.rival.name, each.tally.played) for each in page.context["rivalries"]] == [
            (other, 1)
        ]
        assert (list(page.context["results"]), list(page.context["honours"])) == ([fixture], [])
    for page in ("", "teams/", "screen/", "log/", "share/", "embed/standings/", "standings.csv"):
        assert client.get(fixture.competition.get_absolute_url() + page).status_code == 200
    ratings.refresh()
    assert not Rating.objects.exists()
    assert "Friendly" not in client.get("/competitions/").text + client.get("/").text
    assert client.get("/api/v1/competitions").json()["items"] == []


def test_until_they_agree_the_challenger_sees_no_roster_and_sends_no_sheet(
    challenge, both, captain, rival
):
    fixture = challenge()
    members.add_by_name(both[1], rival, "Odile")
    assert (
        "Odile"
        not in browser_of(captain).get(f"{fixture.competition.get_absolute_url()}teams/").text
    )
    with pytest.raises(ValidationError):
        scoresheets.submit(fixture, captain)
    with pytest.raises(ValidationError, match="still waiting"):
        challenge()


def test_accepting_publishes_no_typed_name(challenge, both, rival, client):
    members.add_by_name(both[1], rival, "Odile")
    fixture = agreed(challenge(), rival)
    browser_of(rival).post("/clubs/brive/members/new/", {"name": "Marc"})
    pages = client.get("/clubs/brive/").text + client.get(fixture.get_absolute_url()).text
    assert (both[1].members.count(), "Odile" in pages, "Marc" in pages) == (3, False, False)


def test_one_that_is_declined_or_ignored_leaves_no_trace(challenge, clock, captain, rival):
    challenges.call_off(challenge(), rival)
    assert not Competition.objects.exists()
    assert [(str(each), each.url) for each in captain.notices.all()] == [
        ("Albi – Brive is called off.", "/clubs/brive/")
    ]
    challenge()
    clock.run(days=8)
    assert not Competition.objects.exists()


def test_a_challenge_does_not_keep_a_club_from_being_deleted(challenge, both, rival):
    challenge()
    assert clubs.retire(both[1], rival)
    assert [each.name for each in Club.objects.all()] == ["Albi"]


def test_with_no_organiser_a_disputed_sheet_is_sent_again(challenge, clock, captain, rival):
    fixture = agreed(challenge(), rival)
    clock.run(days=3)
    scoresheets.report(fixture, captain, (9, 0))
    scoresheets.dispute(fixture, rival, "It was 1-0")
    scoresheets.report(fixture, rival, (1, 0))
    scoresheets.confirm(fixture, captain)
    assert str(fresh(fixture).result) == "1–0"


def test_either_captain_can_call_off_an_agreed_friendly(challenge, captain, rival):
    fixture = agreed(challenge("online"), rival)
    challenges.call_off(fixture, captain)
    assert (fresh(fixture).status, rival.notices.first().code) == ("void", "challenge_called_off")
