from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from icalendar import Calendar

from leagues.models import Member, Round, Side
from leagues.services import (
    agenda,
    computer_clubs,
    draw,
    entries,
    line_ups,
    negotiation,
    scheduling,
)
from tests.support.leagues import club_of, competition_of, drawn, fresh


def paris(day, hour, minute=0):
    return datetime(2027, 3, day, hour, minute, tzinfo=ZoneInfo("Europe/Paris"))


def waiting_for(user):
    return [item.text for item in agenda.for_user(user)]


class TestOffers:
    def test_only_a_time_that_ends_by_the_deadline_is_accepted(self, derby, captain):
        fixture = derby()
        Round.objects.update(deadline=paris(24, 23))
        refusals = negotiation.offer(
            fixture, captain, [paris(24, 21, 30), paris(24, 22, 30), paris(24, 23)]
        )
        assert fixture.messages.get().times == [paris(24, 21, 30)]
        assert ["over by Wed 24 Mar, 23:00" in each for each in refusals] == [True, True]

    def test_the_default_stands_until_the_other_captain_accepts(self, derby, captain, rival):
        fixture = derby()
        negotiation.offer(fixture, captain, [paris(25, 20), paris(26, 20)], "in_person")
        offer = fixture.messages.get()
        with pytest.raises(PermissionDenied):
            negotiation.accept(offer, captain, 0)
        assert fresh(fixture).starts_at == paris(24, 20, 30)
        assert waiting_for(rival) == ["Answer an offer of times"]
        negotiation.accept(offer, rival, 1)
        assert (fresh(fixture).starts_at, fresh(fixture).venue) == (paris(26, 20), "in_person")
        assert waiting_for(rival) == []

    def test_a_counter_offer_replaces_the_offer(self, derby, captain, rival):
        fixture = derby()
        negotiation.offer(fixture, captain, [paris(25, 20)])
        negotiation.offer(fixture, rival, [paris(27, 20)])
        with pytest.raises(ValidationError, match="no longer stands"):
            negotiation.accept(fixture.messages.first(), rival, 0)

    def test_a_computer_club_accepts_at_once(self, clock, organiser, captain):
        league = competition_of(organiser)
        entries.enter(league, club_of(captain, "A"), captain)
        computer_clubs.add(league, organiser, 1)
        draw.publish(league, organiser, seed=1)
        negotiation.offer(league.fixtures.get(), captain, [paris(25, 20)])
        assert league.fixtures.get().starts_at == paris(25, 20)

    def test_the_thread_is_for_those_involved_and_stays_text(
        self, derby, client, mate, rival, stranger
    ):
        fixture = derby()
        negotiation.post(fixture, mate, "<i>Thursday?")
        for user, sees in ((rival, True), (stranger, False)):
            client.force_login(user)
            page = client.get(fixture.get_absolute_url()).text
            assert ("&lt;i&gt;Thursday?" in page, "<i>Thursday" in page) == (sees, False)


class TestTheOrganiser:
    def test_a_postponed_fixture_waits_and_is_free_of_the_deadline(
        self, derby, clock, organiser, captain
    ):
        fixture = derby()
        scheduling.postpone(fixture, organiser)
        clock.run(days=40)
        assert (fresh(fixture).status, waiting_for(captain)) == ("postponed", ["Agree a new time"])
        assert negotiation.offer(fixture, captain, [paris(24, 20) + timedelta(days=30)]) == []

    def test_shifting_a_round_spares_an_agreed_time(self, clock, organiser, captain, rival):
        league = drawn(organiser, club_of(captain, "A"), club_of(rival, "B"), "C", "D")
        agreed = league.fixtures.filter(home__club__name__in="AB", away__club__name__in="AB").get()
        time = agreed.starts_at + timedelta(days=1)
        negotiation.offer(agreed, captain, [time])
        negotiation.accept(agreed.messages.get(), rival, 0)
        later = time + timedelta(days=2)
        scheduling.shift_round(agreed.round, organiser, later, later + timedelta(days=1))
        assert [each.starts_at for each in agreed.round.fixtures.all()] == [time, later]


def test_a_clash_is_flagged_across_competitions_until_it_is_solved(
    derby, organiser, captain, mate, stranger
):
    fixture = derby()
    other = drawn(organiser, club_of(stranger, "C", mate), "D", kick_off="21:15").fixtures.get()
    assert [member.user for member in line_ups.clashes(fixture, fixture.starts_at)] == [mate]
    assert line_ups.clashes(fixture, other.starts_at + timedelta(hours=1)) == []
    side = Side.HOME if fixture.home.club.name == "A" else Side.AWAY
    line_ups.pick(fixture, captain, side, [Member.objects.get(user=captain)])
    assert line_ups.clashes(fixture, fixture.starts_at) == []


def test_a_moved_fixture_updates_its_event_in_every_feed(derby, client, organiser, captain):
    fixture = derby(name="Ligue; A,\nB")
    urls = [f"/competitions/{fixture.competition.slug}/calendar.ics", "/clubs/a/calendar.ics"]
    urls.append(f"/calendars/{captain.feed_key}.ics")

    def events():
        return [
            event for url in urls for event in Calendar.from_ical(client.get(url).content).events
        ]

    before = events()
    scheduling.move(fixture, organiser, paris(26, 19))
    assert len(before) == 3
    for old, new in zip(before, events(), strict=True):
        assert (new["uid"], new["sequence"] > old["sequence"]) == (old["uid"], True)
        assert (new.start, new.end) == (paris(26, 19), paris(26, 20))
        assert new["description"].startswith("Ligue; A,\nB")
