"""One hostile name is put everywhere, and every page that links lead to is read."""

import re

import icalendar
import pytest

from leagues.clubs.services import members
from leagues.fixtures.services import negotiation
from tests.support.jobs import send_due_mail
from tests.support.leagues import club_of, drawn
from tests.support.match_night import kicked_off
from tests.support.tables import play_to_the_end

NAME = """"'><x-x a=b>{{7}}%s;,\\"""
LINK = re.compile(r'(?:href|src)="(/(?!static|accounts/)[^"#?]*)')


@pytest.fixture
def league(clock, organiser, captain, rival):
    club = club_of(captain, NAME, town=NAME)
    members.add_by_name(club, captain, NAME)
    captain.memberships.update(name=f"{NAME}2")
    league = drawn(organiser, club, club_of(rival, "B"), name=NAME, legs=2)
    negotiation.post(league.fixtures.last(), captain, f"{NAME}\r\nBcc: x@example.org")
    return league


def test_on_every_page_and_drawing(client, clock, league, captain, rival):
    play_to_the_end(kicked_off(clock, league.fixtures.first(), captain, rival), clock)
    league.co_organisers.add(captain)
    client.force_login(captain)
    to_read, seen, showing_it = ["/"], {"/"}, 0
    while to_read:
        page = client.get(url := to_read.pop())
        assert page.status_code < 400, url
        if page["Content-Type"].startswith(("text/html", "image/svg")):
            assert "<x-x" not in page.text, url
            showing_it += "&lt;x-x" in page.text
            to_read += set(LINK.findall(page.text)) - seen
            seen.update(to_read)
    assert showing_it > 30


def test_in_calendars(client, league):
    calendar = client.get(f"{league.get_absolute_url()}calendar.ics").content
    summaries = [each["summary"] for each in icalendar.Calendar.from_ical(calendar).events]
    assert [NAME in summary for summary in summaries] == [True, True]


def test_in_mail_headers(league, mailoutbox):
    send_due_mail()
    messages = [mail.message() for mail in mailoutbox if NAME in mail.subject]
    assert messages
    assert not any(message["Bcc"] for message in messages)
