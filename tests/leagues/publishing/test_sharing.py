import html
import io
import re

import pytest
from PIL import Image, ImageColor

from leagues.clubs.services import crests
from leagues.fixtures.services import line_ups
from leagues.models import Entry
from tests.support.leagues import club_of, drawn, score
from tests.support.match_night import kicked_off
from tests.support.pages import browser_of


@pytest.fixture
def fixture(clock, organiser, captain, rival):
    league = drawn(organiser, club_of(captain, 'A"&<b>'), club_of(rival, "B"), name="Ligue")
    return league.fixtures.get()


def shared(page):
    found = re.findall(r'data-share="([^"]*)" data-link="([^"]*)"', page.text)
    return [(html.unescape(text), link) for text, link in found]


def picture_of(url):
    visitor = browser_of()
    address = re.search(r'og:image" content="http://testserver([^"]+)', visitor.get(url).text)[1]
    return address, Image.open(io.BytesIO(visitor.get(address).content))


def colours_in(picture, half):
    return {
        colour
        for _count, colour in picture.crop((600 * half, 0, 600 * half + 600, 630)).getcolors(10**6)
    }


def test_a_fixture_a_line_up_a_result_and_the_standings_each_have_a_sentence(fixture, captain):
    browser, url = browser_of(captain), fixture.get_absolute_url()
    entry = Entry.objects.get(roster__user=captain)
    line_ups.pick(fixture, captain, fixture.side_of(entry.pk), [captain.memberships.get()])
    assert shared(browser.get(url)) == [
        (f"Ligue · {fixture}, Wed 24 Mar, 20:30.", url),
        (f'A"&<b> lines up for {fixture}: captain.', url),
    ]
    score(fixture.competition, 'B 2-2 A"&<b>')
    assert shared(browser.get(url)) == [(f"Ligue · {fixture} ends in a draw, 2–2.", url)]
    standings = fixture.competition.get_absolute_url()
    assert shared(browser.get(standings)) == [("The standings of Ligue:", standings)]


def test_an_invitation_is_shared_with_its_secret_link_and_shows_the_crest(fixture, rival):
    club = rival.memberships.get().club
    ((text, link),) = shared(browser_of(rival).get(club.get_absolute_url()))
    assert (text, club.invitation in link) == ("Come and play Les Canonniers for B:", True)
    assert ImageColor.getrgb(club.main_colour) in colours_in(picture_of(link)[1], 0)


def test_a_links_picture_has_each_crest_on_its_side_and_follows_the_score(fixture):
    upload = io.BytesIO()
    Image.new("RGB", (64, 64), "#123456").save(upload, "PNG")
    crests.store(fixture.away.club, upload.getvalue())
    address, before = picture_of(fixture.get_absolute_url())
    assert ImageColor.getrgb(fixture.home.main_colour) in colours_in(before, 0)
    assert (0x12, 0x34, 0x56) in colours_in(before, 1) - colours_in(before, 0)
    score(fixture.competition, 'B 2-1 A"&<b>')
    new_address, after = picture_of(fixture.get_absolute_url())
    assert (new_address != address, after.tobytes() != before.tobytes()) == (True, True)


def test_a_table_shows_its_fixtures_picture_and_offers_to_sign_in(clock, fixture, captain, rival):
    table = kicked_off(clock, fixture, captain, rival).get_absolute_url()
    assert picture_of(table)[0].startswith(f"{fixture.get_absolute_url()}preview.png")
    for url in (table, fixture.get_absolute_url()):
        page = browser_of().get(url)
        assert f'id="sign-in-to-play" href="/accounts/login/?next={url}"' in page.text
        assert shared(page)[0][1] == url


def test_calendar_links_subscribe(fixture, captain):
    browser = browser_of(captain)
    pages = "/account/", "/clubs/b/", f"{fixture.competition.get_absolute_url()}share/"
    for page in pages:
        feed = re.search(r'href="webcal://testserver([^"]+)', browser.get(page).text)[1]
        assert "BEGIN:VEVENT" in browser_of().get(feed).text
