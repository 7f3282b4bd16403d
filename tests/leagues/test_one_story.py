"""Pages, files, feeds and notices tell the same story."""

import csv
import re
from datetime import timedelta

import pytest
from django.utils import timezone
from icalendar import Calendar

from leagues.clubs.services import clubs, rosters
from leagues.competitions.services import competitions, entries, withdrawals
from leagues.fixtures.services import lobby, negotiation, scheduling, scoresheets
from tests.support.leagues import club_of, competition_of, drawn, fresh, score, team
from tests.support.pages import browser_of

pytestmark = pytest.mark.usefixtures("clock")


def file_of(competition, name, *columns):
    text = (
        browser_of().get(f"{competition.get_absolute_url()}{name}.csv").content.decode("utf-8-sig")
    )
    return [" ".join(row[each] for each in columns) for row in csv.DictReader(text.splitlines())]


def api(competition, part=""):
    return browser_of().get(f"/api/v1/competitions/{competition.slug}{part}").json()


def events(url):
    return Calendar.from_ical(browser_of().get(url).content).walk("vevent")


def notices_of(user):
    return " ".join(map(str, user.notices.all()))


def test_files_the_api_and_embeds_name_the_winner_and_who_withdrew(organiser):
    league = drawn(organiser, *"ABC")
    score(league, "A 5-0 B", "A 5-0 C")
    withdrawals.withdraw(team(league, "A"), organiser, "keep")
    score(league, "B 1-0 C")
    assert file_of(league, "standings", "club", "withdrawn", "winner") == [
        "B 0 1",
        "C 0 0",
        "A 1 0",
    ]
    assert [each["name"] for each in api(league)["winners"]] == ["B"]
    assert [each["withdrawn"] for each in api(league, "/standings")["items"]] == [
        False,
        False,
        True,
    ]
    embed = browser_of().get(f"{league.get_absolute_url()}embed/standings/").text
    assert ('id="winners"' in embed, "Withdrawn" in embed) == (True, True)


def test_a_cup_exports_its_tallies_its_rounds_and_its_deciders(organiser):
    cup = drawn(organiser, "A", "B", format="cup")
    score(cup, "A 2-2 B", "B 1-0 A")
    assert file_of(cup, "standings", "rank", "club", "played", "goals_for") == [
        "1 B 2 3",
        "2 A 2 2",
    ]
    assert sorted(file_of(cup, "fixtures", "round_name", "decider")) == ["Final 0", "Final 1"]
    assert {each["round_name"] for each in api(cup, "/fixtures")["items"]} == {
        "Final",
        "Final (decider)",
    }
    assert "Final" in browser_of().get(f"{cup.get_absolute_url()}embed/fixtures/").text


def test_the_points_of_a_swiss_bye_are_explained(organiser):
    swiss = drawn(organiser, *"ABC", format="swiss")
    resting = swiss.rounds.first().bye
    page = browser_of().get(swiss.get_absolute_url()).text
    assert f"A bye counts as a win by forfeit: {resting} (Round 1)" in page
    assert file_of(swiss, "standings", "club", "byes")[0] == f"{resting} 1"


def test_namesakes_carry_their_towns_until_one_is_renamed(organiser, captain, rival):
    ours = club_of(captain, "Racing", town="Cluny")
    league = drawn(organiser, ours, club_of(rival, "Racing", town="Mâcon"), venue="in_person")
    for page in ("", "fixtures/", "rounds/1/results/", "standings.csv"):
        text = browser_of(organiser).get(league.get_absolute_url() + page).text
        assert ("Racing (Cluny)" in text, "Racing (Mâcon)" in text) == (True, True), page
    ours.name = "Stade"
    clubs.update(ours, captain)
    assert sorted(file_of(league, "standings", "club")) == ["Racing", "Stade"]


def test_a_change_of_venue_is_announced_as_one(derby, organiser, rival):
    fixture = derby()
    scheduling.move(fixture, organiser, fixture.starts_at, "in_person")
    assert "will be played at a real table" in notices_of(rival)


def test_an_online_match_that_starts_early_takes_that_time(derby, clock, captain, mate, rival):
    fixture = derby()
    clock.run_until(fixture.starts_at - timedelta(minutes=8))
    for user in (captain, mate, rival):
        lobby.check_in(fresh(fixture), user, ready=True)
    clock.settle()
    assert (fresh(fixture).status, fresh(fixture).starts_at) == ("playing", timezone.now())


def test_a_sheet_is_begun_early_only_on_purpose_and_closes_the_offers(derby, captain, rival):
    fixture, client = derby(venue="in_person"), browser_of(captain)
    url, due = fixture.get_absolute_url(), fixture.starts_at
    negotiation.offer(fixture, rival, [due + timedelta(hours=1)])
    assert "sheet/goal/" not in client.get(url).text
    client.post(f"{url}sheet/goal/", {"side": "home", "seen": 0, "table": 1})
    assert fresh(fixture).status == "scheduled"
    client.post(f"{url}sheet/open/")
    assert (fresh(fixture).status, fresh(fixture).starts_at) == ("playing", timezone.now())
    assert "is being played now" in notices_of(rival)
    assert not fixture.messages.get().is_open
    scoresheets.tear_up(fresh(fixture), captain)
    assert (fresh(fixture).status, fresh(fixture).starts_at) == ("scheduled", due)


def test_the_league_is_told_when_one_of_its_clubs_is_archived(derby, organiser, captain, rival):
    clubs.retire(team(derby().competition, "A").club, captain)
    assert ["A is archived" in notices_of(user) for user in (organiser, rival)] == [True, True]


class TestFeeds:
    def test_a_members_link_has_the_unlisted_fixtures_until_they_leave(self, derby, mate):
        derby(listed=False)
        link = re.search(r'href="([^"]+\.ics)"', browser_of(mate).get("/clubs/a/").text)[1]
        assert (len(events(link)), len(events("/clubs/a/calendar.ics"))) == (1, 0)
        mate.memberships.update(left_at=timezone.now())
        assert events(link) == []

    def test_a_captain_who_is_off_the_roster_still_sees_the_matches(self, derby, captain):
        fixture = derby()
        rosters.set_roster(team(fixture.competition, "A"), captain, [])
        assert len(events(f"/calendars/{captain.feed_key}.ics")) == 1
        assert fixture.get_absolute_url() in browser_of(captain).get("/").text

    def test_an_empty_one_has_a_component_and_an_escaped_name(self, organiser):
        league = competition_of(organiser, name=r"A, B; C\D")
        body = browser_of().get(f"{league.get_absolute_url()}calendar.ics").text
        assert Calendar.from_ical(body).subcomponents
        assert r"X-WR-CALNAME:A\, B\; C\\D" in body

    def test_the_sequence_rises_with_the_status_and_the_length(self, derby, organiser):
        fixture = derby()
        league = fixture.competition
        url = f"{league.get_absolute_url()}calendar.ics"
        sequences = [events(url)[0]["sequence"]]
        scheduling.postpone(fixture, organiser)
        sequences.append(events(url)[0]["sequence"])
        league.match_minutes += 10
        competitions.update(league, organiser, ["match_minutes"])
        sequences.append(events(url)[0]["sequence"])
        score(league, "A 1-0 B")
        assert [*sequences, events(url)[0]["sequence"]] == [0, 1, 2, 3]

    def test_a_poll_that_finds_no_change_writes_no_event(self, derby, monkeypatch):
        url = f"{derby().competition.get_absolute_url()}calendar.ics"
        first = events(url)
        monkeypatch.delattr("leagues.publishing.services.calendar._event")
        assert events(url) == first != []


def test_a_name_is_a_formula_whichever_separator_splits_the_file(organiser):
    league = competition_of(organiser)
    entries.type_in(league, organiser, [("FC;=1+1;x", ""), ("AS,@1,-2", "")])
    for query in ("", "?separator=semicolon"):
        text = browser_of().get(f"{league.get_absolute_url()}players.csv{query}").text
        assert "1+1" in text
        assert not re.search(r"[;,]\"?[=+@-]", text)
