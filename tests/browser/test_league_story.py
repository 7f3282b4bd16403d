from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.steps import play_to_the_end, press, register_club, sign_up

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]


def test_from_sign_up_to_standings_that_change_in_an_open_tab(new_page):
    host, guest, visitor = new_page(), new_page(phone=True), new_page()
    for page, username, club in ((host, "hote", "AS Cluny"), (guest, "invite", "Étoile")):
        sign_up(page, username)
        register_club(page, club)
    press(host, "Add members")
    host.get_by_label("Name").fill("Numéro 9")
    press(host, "Add")
    expect(host.get_by_text("Numéro 9")).to_be_visible()

    host.goto("/")
    press(host, "Organise a competition")
    kick_off = datetime.now(ZoneInfo("Europe/Paris")) - timedelta(minutes=1)
    host.get_by_label("Name").fill("Derby")
    host.get_by_label("First date").fill(f"{kick_off:%Y-%m-%d}")
    host.get_by_label("Kick-off").fill(f"{kick_off:%H:%M}")
    press(host, "Create the competition")
    press(host, "Enter AS Cluny")
    guest.goto("/competitions/derby/")
    press(guest, "Enter Étoile")
    expect(host.get_by_role("link", name="Étoile")).to_be_visible()
    press(host, "Draw the fixtures")
    press(host, "Publish these fixtures")

    visitor.goto("/competitions/derby/")
    visitor.evaluate("window.neverReloaded = true")
    played = visitor.locator(".standings tbody td:nth-child(4)")
    expect(played).to_have_text(["0", "0"])
    for page in (host, guest):
        page.goto("/")
        page.locator("a.fixture", has_text="Derby").first.click()
    for page in (host, guest):
        page.wait_for_url("/games/*/")
    expect(visitor.locator(".fixture--playing")).to_contain_text("0–0")

    play_to_the_end(host, guest)

    names, goals = (host.locator(f".side__{each}").all_inner_texts() for each in ("name", "goals"))
    expect(played).to_have_text(["1", "1"])
    for name, scored, conceded in zip(names, goals, goals[::-1], strict=True):
        row = visitor.locator(".standings tr", has_text=name.removeprefix("you "))
        expect(row).to_contain_text(f"{scored}–{conceded}")
    assert visitor.evaluate("window.neverReloaded")
    press(guest, "Back to the fixture")
    expect(guest.locator("#score")).to_be_visible()
    expect(guest.locator("#goal-piles .card-run")).to_have_count(sum(map(int, goals)))


def test_the_demo_fixture_can_be_played_at_once(new_page):
    page = new_page(phone=True)
    page.goto("/")
    press(page, "Play the demo fixture")
    expect(page.locator(".held, #toss").first).to_be_visible()


DERBY_IN_NINE_MINUTES = """
from tests.support.leagues import club_of, drawn
from leagues.common import fixture_states
from django.utils import timezone
from datetime import timedelta
one, other = (User.objects.get(username=name) for name in ("NAME1", "NAME2"))
fixture = drawn(one, club_of(one, "NAME 1"), club_of(other, "NAME 2")).fixtures.get()
fixture_states.reschedule(fixture, timezone.now() + timedelta(minutes=9))
print(fixture.get_absolute_url())
"""


def derby_of(name, new_page, site):
    pages = new_page(), new_page(phone=True)
    for number, page in enumerate(pages, 1):
        sign_up(page, f"{name}{number}")
    script = DERBY_IN_NINE_MINUTES.replace("NAME", name)
    return pages, site.python(script)


def test_someone_who_is_ready_and_reads_the_rules_is_called_to_the_table(new_page, site):
    (reader, rival), fixture = derby_of("away", new_page, site)
    reader.goto(fixture)
    press(reader, "I am ready")
    expect(reader.get_by_text("Waiting for the others")).to_be_visible()
    reader.goto("/rules/")
    rival.goto(fixture)
    press(rival, "I am ready")
    expect(reader.locator("#call")).to_contain_text("has started")
    press(reader, "Take your seat")
    reader.wait_for_url("/games/*/")


def test_having_the_focus_does_not_press_ready(new_page, site):
    (page, _rival), fixture = derby_of("focus", new_page, site)
    page.clock.install()
    page.goto(fixture)
    expect(page.get_by_text("Here", exact=True)).to_be_visible()
    page.get_by_role("button", name="I am ready").focus()
    with page.expect_request("**/check-in/") as poll:
        page.clock.fast_forward(31_000)
    assert "ready" not in poll.value.post_data


def test_two_who_are_ready_early_go_to_the_table_with_no_reload_to_miss_it(new_page, site):
    pages, fixture = derby_of("early", new_page, site)
    for page in pages:
        page.goto(fixture)
    pages[0].evaluate("window.neverReloaded = true")
    expect(pages[0].get_by_text("Here", exact=True)).to_have_count(2)
    press(pages[0], "I am ready")
    expect(pages[0].get_by_text("Waiting for the others")).to_be_visible()
    assert pages[0].evaluate("window.neverReloaded")
    press(pages[1], "I am ready")
    for page in pages:
        page.wait_for_url("/games/*/")
