"""A federation goes through two seasons and a change of secretary, and its past stays as it was."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import press, sign_up

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]

FRONT, FIRST, SECOND = (
    "/federations/morvan/",
    "/competitions/morvan-2030/",
    "/competitions/morvan-2031/",
)
PAGES = "", "scorers/", "teams/", "statistics/", "log/", "calendar/", "diploma/"
CRESTS = "crests => crests.map(each => each.outerHTML)"


def open_match(page, season, one, other):
    page.goto(f"{season}calendar/")
    page.locator("a.fixture", has_text=one).filter(has_text=other).click()


def play(page, season, one, other, *scorers):
    open_match(page, season, one, other)
    press(page, "We are playing it now")
    for count, name in enumerate(scorers, 1):
        page.get_by_role("button", name=f"+ {name}").click()
        expect(page.locator("#sheet li")).to_have_count(count)
    press(page, "Full time: send the result")
    expect(page.locator(".fixture--big.fixture--finished")).to_be_visible()


def draw(page, season):
    page.goto(f"{season}draw/")
    press(page, "Publish")
    page.wait_for_url(lambda url: "/draw/" not in url)


def preview_and_confirm(page):
    press(page, "See what this will change")
    page.locator("#preview").get_by_role("button", name="Confirm").click()
    expect(page.get_by_text("Saved.")).to_be_visible()


def first_season(page):
    read = []
    for each in PAGES:
        page.goto(FIRST + each)
        read += [page.locator("main").inner_text(), page.locator(".crest").evaluate_all(CRESTS)]
    page.goto(f"{FRONT}report/")
    return [*read, page.locator(".chapter", has_text="Morvan 2030").inner_text()]


def test_two_seasons_with_a_transfer_a_protest_a_merger_and_a_handover(new_page):
    founder, successor, visitor = new_page(phone=True), new_page(), new_page()
    for page, name in ((founder, "fondatrice"), (successor, "successeur")):
        sign_up(page, name)
    founder.goto("/federations/new/")
    founder.get_by_label("Name").fill("Morvan")
    press(founder, "Found the federation")
    press(founder, "Organise a competition")
    founder.get_by_label("Name").fill("Morvan 2030")
    founder.get_by_label("Matches are played").select_option(label="At a real table")
    founder.get_by_label("Teams meet").select_option(label="Once")
    founder.get_by_label("First date").fill("2030-09-06")
    press(founder, "Create the competition")
    press(founder, "Type in clubs")
    founder.get_by_label("Clubs", exact=True).fill("Anost\nBrassy\nCorancy")
    press(founder, "Enter these clubs")
    for club, name in (("anost", "Odile"), ("corancy", "Marc")):
        founder.goto(f"/clubs/{club}/members/new/")
        founder.get_by_label("Names, one a line").fill(name)
        press(founder, "Add")
    draw(founder, FIRST)

    play(founder, FIRST, "Anost", "Corancy", "Odile", "Odile", "Marc", "Marc", "Marc")
    founder.goto(FRONT)
    press(founder, "People")
    press(founder, "Odile")
    press(founder, "Record a transfer")
    founder.get_by_label("Joins").select_option(label="Brassy")
    press(founder, "Save")
    expect(founder.locator("#transfers")).to_contain_text("Anost → Brassy")
    play(founder, FIRST, "Brassy", "Corancy", "Odile", "Odile")
    play(founder, FIRST, "Anost", "Brassy")

    open_match(founder, FIRST, "Anost", "Corancy")
    press(founder, "Protest against the result")
    founder.get_by_label("On behalf of").select_option(label="Anost")
    founder.get_by_label("What is wrong with it?").fill("Marc has no licence")
    press(founder, "Send the protest")
    press(founder, "Answer the protest")
    founder.get_by_label("Your answer").fill("It is in the post")
    press(founder, "Send")
    founder.goto(f"{FIRST}organise/")
    press(founder, "Rule on the protest")
    founder.get_by_label("Corancy loses by penalty").check()
    founder.get_by_label("Reason", exact=True).fill("No licence")
    preview_and_confirm(founder)
    visitor.goto(FIRST)
    expect(visitor.locator("#winners")).to_contain_text("Anost")
    press(visitor, "Scorers")
    expect(visitor.locator(".scorers tbody tr")).to_have_text([re.compile(r"Odile.*4\s*$", re.S)])
    before = first_season(visitor)

    founder.goto(FRONT)
    press(founder, "Add an officer")
    founder.get_by_label("Their username").fill("successeur")
    press(founder, "Add")
    press(founder, "Step down")
    expect(founder.get_by_role("link", name="Add an officer")).to_have_count(0)
    assert founder.goto(f"{FIRST}organise/").status == 403

    successor.goto(FRONT)
    press(successor, "Clubs")
    press(successor, "Join two clubs into a new one")
    successor.get_by_label("One club").select_option(label="Brassy")
    successor.get_by_label("The other").select_option(label="Corancy")
    successor.get_by_label("Name of the new club").fill("Entente du Lac")
    preview_and_confirm(successor)
    successor.goto("/clubs/anost/edit/")
    successor.get_by_label("Name", exact=True).fill("Étoile d’Anost")
    successor.get_by_label("Main colour").fill("#123456")
    press(successor, "Save")
    successor.goto(f"{FIRST}organise/")
    press(successor, "Next season")
    press(successor, "Start the next season")
    draw(successor, SECOND)
    play(successor, SECOND, "Étoile d’Anost", "Entente du Lac", "Odile", "Marc")
    visitor.goto(SECOND)
    expect(visitor.locator("#winners")).to_contain_text("Entente du Lac")
    visitor.locator("#seasons summary").click()
    press(visitor, "Morvan 2030")
    visitor.wait_for_url(FIRST)

    assert first_season(visitor) == before
    visitor.goto("/clubs/entente-du-lac/")
    expect(visitor.locator("#origins")).to_contain_text("Brassy + Corancy")
