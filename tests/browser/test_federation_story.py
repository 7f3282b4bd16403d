"""A secretary takes a federation from nothing to a calendar with no clash."""

import json
import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.steps import press, sign_up

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]

FRONT = "/federations/berry/"
START = date.today() + timedelta(days=14 - date.today().weekday())  # noqa: DTZ011
HOLIDAY = START + timedelta(weeks=2), START + timedelta(weeks=3, days=6)
DAY_OFF = START + timedelta(weeks=6, days=1)  # after the cup tie, which the lot may send there
DIVISIONS = {"Berry 1": "Morlac\nTavelle\nBrévanne", "Berry 2": "Morlac\nQuincé\nSancy"}
EVENINGS = {"Morlac": "Friday", "Tavelle": "Friday", "Brévanne": "Tuesday", "Quincé": "Monday"}
WHAT_WAS_PUBLISHED = """
import json
from django.utils import timezone
fixtures = Fixture.objects.filter(competition__federation__slug="berry", status="scheduled")
print(json.dumps([
    [f.competition.name, f.home.name, f.away.name, str(timezone.localdate(f.starts_at))]
    for f in fixtures
]))
"""


def organise(page, name, kind):
    page.goto(FRONT)
    press(page, "Organise a competition")
    press(page, kind)
    page.wait_for_url("**kind=*")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Matches are played").select_option(label="At a real table")
    page.get_by_label(re.compile("Teams meet|tie is played")).select_option(label="Home and away")
    page.get_by_label("First date").fill(str(START))
    press(page, "Create the competition")


def published(site):
    matches = json.loads(site.python(WHAT_WAS_PUBLISHED))
    in_the_hall = [day for _in, home, _away, day in matches if home in {"Morlac", "Tavelle"}]
    assert len(set(in_the_hall)) == len(in_the_hall)
    for competition, home, away, day in matches:
        assert not HOLIDAY[0] <= date.fromisoformat(day) <= HOLIDAY[1]
        assert f"{date.fromisoformat(day):%A}" == EVENINGS.get(home, "Monday")
        others = [m for m in matches if m[3] == day and {home, away} & {*m[1:3]}]
        assert len([m for m in others if m[0] in {competition, "Coupe du Berry"}]) == 1
    return matches


def test_two_divisions_and_a_cup_get_a_calendar_and_a_postponed_match_a_new_date(new_page, site):
    page = new_page(phone=True)
    sign_up(page, "secretaire")
    page.goto("/competitions/")
    press(page, "Found a federation")
    page.get_by_label("Name").fill("Berry")
    press(page, "Found the federation")

    press(page, "Closed periods")
    page.get_by_label("Name").fill("Toussaint")
    page.get_by_label("First day").fill(str(HOLIDAY[0]))
    page.get_by_label("Last day").fill(str(HOLIDAY[1]))
    press(page, "Add")
    expect(page.get_by_text("Toussaint")).to_be_visible()

    for name, clubs in DIVISIONS.items():
        organise(page, name, "A league season")
        press(page, "Type in clubs")
        page.get_by_label("Clubs", exact=True).fill(clubs)
        press(page, "Enter these clubs")
    organise(page, "Coupe du Berry", "A cup")
    press(page, "All the clubs of Berry 1")
    expect(page.get_by_text("Typed clubs are entered")).to_be_visible()

    for club, evening in EVENINGS.items():
        page.goto(f"/competitions/berry-{1 + (club == 'Quincé')}/plan/")
        page.locator("li", has_text=club).get_by_role("link", name="Evening and room").click()
        page.get_by_label("Home evening").select_option(label=evening)
        if club == "Morlac":
            page.get_by_label("Name of the room").fill("Salle du Parc")
            page.get_by_label("Its address").fill("2 rue Haute")
        elif club == "Tavelle":
            page.get_by_label("Room", exact=True).select_option(label="Salle du Parc, 2 rue Haute")
        press(page, "Save")
    page.goto("/competitions/berry-1/plan/")
    page.locator("li", has_text="Brévanne").get_by_role("link", name="Dates").click()
    tuesday = page.locator(f'[data-day="{DAY_OFF}"]')
    tuesday.click()
    expect(tuesday).to_have_accessible_name(re.compile("We cannot play"))
    press(page, "Save")
    expect(page.locator("#answers .badge--good")).to_have_count(1)

    page.goto(FRONT)
    press(page, "Plan the calendar")
    page.get_by_label("Last day of the season").fill(str(START + timedelta(weeks=20)))
    press(page, "Work out a plan")
    page.wait_for_selector("#summary", timeout=90_000)
    expect(page.locator("#summary")).to_contain_text("Placed: 14")
    expect(page.locator("#summary")).to_contain_text("With a clash: 0")
    expect(page.locator(".weeks")).to_have_count(3)
    press(page, "Publish this plan")
    page.wait_for_url(FRONT)
    before = published(site)
    assert len(before) == 14
    assert str(DAY_OFF) not in [m[3] for m in before if "Brévanne" in m]

    page.goto("/competitions/berry-1/calendar/")
    page.locator("a.fixture", has_text=re.compile(r"^\s*Tavelle")).first.click()
    expect(page.locator("#room")).to_have_text("Salle du Parc, 2 rue Haute")
    press(page, "Postpone")
    expect(page.locator("#best-dates li")).to_have_count(3)
    press(page, "Move it here")
    expect(page.get_by_text("Saved.")).to_be_visible()
    after = published(site)
    assert (len(after), len([each for each in after if each not in before])) == (14, 1)
