"""Wherever a time is set, what it would book twice is named first."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from leagues.common.clashes import clashes_at
from leagues.competitions.services import draw, entries
from leagues.imports.services import uploads
from tests.support.calendars import FRIDAY, division_of, share_a_room
from tests.support.leagues import club_of, competition_of, drawn, fresh
from tests.support.pages import browser_of


@pytest.fixture
def league(clock, organiser):
    league = division_of(organiser, dict.fromkeys("ABCD", FRIDAY))
    draw.publish(league, organiser, 1)
    return league


def typed(moment):
    return f"{timezone.localtime(moment):%Y-%m-%dT%H:%M}"


def first_and_last(league):
    return league.fixtures.for_display().first(), league.fixtures.for_display().last()


def test_a_cup_drawn_over_the_league_says_so_and_offers_a_plan(league, organiser):
    cup = competition_of(organiser, format="cup")
    entries.enter_all_of(league, cup, organiser)
    page = browser_of(organiser).get(f"{cup.get_absolute_url()}draw/").text
    assert "A has another match at that time." in page
    assert f'href="{cup.get_absolute_url()}plan/"' in page


def test_a_clubs_teams_in_two_divisions_clash_only_over_their_room(league, organiser):
    second = division_of(organiser, dict.fromkeys("AE", FRIDAY), "D2")
    url, browser = f"{second.get_absolute_url()}draw/", browser_of(organiser)
    assert browser.get(url).context["clashes"] == []
    room = share_a_room(*"ABCDE", matches_a_night=2)
    assert all(
        "Salle du Parc is full" in each for each in browser.get(url).context["clashes"] or [""]
    )
    room.matches_a_night = 3
    room.save()
    assert browser.get(url).context["clashes"] == []


def test_a_move_onto_another_match_is_shown_before_it_is_saved(league, organiser):
    first, last = first_and_last(league)
    browser, url = browser_of(organiser), f"{last.get_absolute_url()}move/"
    asked = {"starts_at": typed(first.starts_at + timedelta(minutes=30))}
    page = browser.post(url, asked)
    assert f"{last.home} has another match at that time." in page.text
    assert fresh(last).starts_at == last.starts_at
    browser.post(url, asked | {"previewed": page.context["answers"]})
    assert typed(fresh(last).starts_at) == asked["starts_at"]
    assert (
        browser.post(url, {"starts_at": typed(first.starts_at + timedelta(hours=1))}).status_code
        == 302
    )


def test_an_offer_that_clashes_is_sent_only_once_that_is_known(league, organiser):
    first, last = first_and_last(league)
    browser, url = browser_of(organiser), f"{last.get_absolute_url()}offer/"
    asked = {"first": typed(first.starts_at), "venue": "in_person"}
    page = browser.post(url, asked)
    assert ("has another match" in page.text, last.messages.exists()) == (True, False)
    browser.post(url, asked | {"despite": page.context["form"].despite})
    assert last.messages.exists()


def test_an_import_names_its_own_clashes_and_those_with_the_calendar(league, organiser):
    first, last = first_and_last(league)
    rows = "round,date,time,home,away\n"
    rows += f"{last.round.number},{first.starts_at.date()},20:30,{last.home},{last.away}"
    new = "date,time,home,away\n2027-05-01,15:00,X,Y\n2027-05-01,15:00,X,Z\n2027-05-08,15:00,Y,Z"
    for text, into, named in ((rows, league, last.home), (new, None, "X")):
        upload = uploads.receive(organiser, text.encode(), into)
        page = browser_of(organiser).get(upload.get_absolute_url())
        assert f"{named} has another match at that time." in page.context["clashes"][0]
        assert len(page.context["clashes"]) == (1 if into else 2)


def test_a_player_in_two_clubs_is_named_but_not_the_other_competition(
    clock, organiser, captain, mate, rival
):
    ours = drawn(organiser, club_of(captain, "A", mate), "B").fixtures.get()
    drawn(rival, club_of(rival, "Secret", mate), "D", listed=False)
    assert clashes_at(ours, ours.starts_at) == ["Expected at another match at that time: mate."]


def test_a_plain_draw_steps_over_a_federations_closed_period(federation, organiser):
    federation.closed_periods.create(
        name="Easter", first_day=date(2027, 3, 27), last_day=date(2027, 4, 11)
    )
    league = drawn(organiser, "A", "B", legs=2, federation=federation)
    first, second = league.fixtures.all()
    assert second.starts_at.date() == date(2027, 4, 14)
    in_it = first.starts_at + timedelta(weeks=1)
    assert clashes_at(second, in_it) == ["That day is in a closed period: Easter."]


def test_the_room_is_on_the_fixture_its_reminder_its_feed_and_its_sheet(clock, organiser, captain):
    league = drawn(organiser, club_of(captain, "A"), "B", venue="in_person")
    share_a_room("A", "B")
    fixture, where = league.fixtures.get(), "Salle du Parc, 2 rue Haute"
    for url in (fixture.get_absolute_url(), f"{fixture.get_absolute_url()}sheet/"):
        assert where in browser_of().get(url).text
    feed = browser_of().get(f"{league.get_absolute_url()}calendar.ics").text
    assert r"LOCATION:Salle du Parc\, 2 rue Haute" in feed
    clock.run_until(fixture.starts_at - timedelta(hours=2))
    assert where in str(captain.notices.first())
