"""One person runs an open of 23 from a poster to a podium, and two play on one tablet."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import NEXT_TAP, await_change, position, press, sign_up

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]

OPEN = "/competitions/open-de-mars/"
TYPED = [
    f"Joueur {letter}, Club {number % 4}" for number, letter in enumerate("ABCDEFGHIJKLMNOPQRST")
]
WHAT_IS_CUT_OFF = """() => {
    const pages = [...document.querySelectorAll(".screen-page")], cut = [];
    for (const page of pages) {
        pages.forEach(each => each.classList.toggle("is-shown", each === page));
        const box = page.parentElement.getBoundingClientRect();
        for (const cell of page.querySelectorAll("td")) {
            const isSmall = parseFloat(getComputedStyle(cell).fontSize) < 32;
            const isBelow = cell.getBoundingClientRect().bottom > Math.min(box.bottom, innerHeight);
            const isTooLong = cell.scrollWidth > cell.clientWidth;
            if (isSmall || isBelow || isTooLong) cut.push(cell.textContent);
        }
    }
    return cut;
}"""


def arrives(new_page, link, name):
    phone = new_page(phone=True)
    phone.goto(link)
    phone.get_by_label("Your name").fill(name)
    press(phone, "Enter and check in")
    expect(phone.locator("#now")).to_contain_text(name)
    return phone


def enter_the_scores(desk, number):
    """Those of a Swiss round, on one form."""
    desk.goto(f"{OPEN}rounds/{number}/results/")
    for index, box in enumerate(desk.locator("input[type=number]").all()):
        box.fill(str(index % 5 if index % 2 else 2))
    press(desk, "Save")
    expect(desk.get_by_text("Saved.")).to_be_visible()


def test_an_open_of_23_with_a_late_arrival_and_a_leaver_reaches_its_podium(new_page):
    desk, screen = new_page(), new_page()
    sign_up(desk, "arbitre")
    press(desk, "Organise a competition")
    press(desk, "A one-day open")
    desk.wait_for_url("**kind=open")
    desk.get_by_label("Name").fill("Open de mars")
    desk.get_by_label("It ends in a knock-out").select_option(label="Of the best four")
    press(desk, "Create the competition")
    press(desk, "Type in names")
    desk.get_by_label("Names, one a line").fill("\n".join([*TYPED, "Absente"]))
    press(desk, "Enter them")
    absent = desk.locator("li", has_text="Absente").get_by_role("button", name="Here")
    absent.click()
    expect(absent).to_have_attribute("aria-pressed", "false")
    press(desk, "Print a poster")
    link = desk.locator(".poster small").inner_text()

    odile, marc = (arrives(new_page, link, name) for name in ("Odile", "Marc"))
    # The first meets the twelfth of 22. All are seeded, or parting club-mates could move the two.
    desk.goto(f"{OPEN}teams/seeds/")
    names = [each[:8] for each in TYPED]
    for seed, name in enumerate(["Odile", *names[:10], "Marc", *names[10:]], 1):
        desk.get_by_label(name, exact=True).fill(str(seed))
    press(desk, "Save")
    press(desk, "Organise")
    desk.goto(f"{OPEN}hall/")
    expect(desk.locator("#start")).to_contain_text("Here: 22 of 23")
    press(desk, "Pair the first round")
    expect(marc.locator("#own-match")).to_have_text("Round 1, table 1, against Odile")
    marc.get_by_label("Odile").fill("3")
    marc.get_by_label("Marc").fill("1")
    press(marc, "Send the score")
    expect(odile.locator("#sent")).to_have_text("Odile 3–1 Marc")
    press(odile, "Confirm the result")
    expect(desk.locator("#playing h2")).to_have_text("10 tables are playing")

    late = arrives(new_page, link, "Tardive")
    enter_the_scores(desk, 1)
    expect(odile.locator("#own-match")).to_contain_text(re.compile(r"Round 2, table \d+, against"))
    expect(late.locator("#now")).to_contain_text(re.compile("Round 2, table|the bye"))

    screen.set_viewport_size({"width": 1280, "height": 720})
    screen.goto(f"{OPEN}screen/")
    expect(screen.locator("tbody tr")).to_have_count(2 * 23)
    assert screen.evaluate(WHAT_IS_CUT_OFF) == []
    expect(screen.get_by_role("timer")).to_have_text(re.compile(r"^(30|29):\d\d$"))
    expect(screen.locator("#page-number")).to_have_text("2 / 6")

    press(marc, "Leave the competition")
    expect(marc.locator("#now")).to_contain_text("Withdrawn")
    for number in range(2, 6):
        enter_the_scores(desk, number)
    desk.goto(f"{OPEN}hall/")
    for still_playing in ("2 tables are", "1 table is", "1 table is"):
        expect(desk.locator("#playing h2")).to_contain_text(still_playing)
        table = desk.locator(f"#{desk.locator('.hall-table').first.get_attribute('id')}")
        table.locator("[name=home]").fill("2")
        table.locator("[name=away]").fill("1")
        table.get_by_role("button", name="OK").click()
        expect(table).to_have_count(0)
    expect(desk.locator("#winners li")).to_have_count(3)
    expect(screen.locator(".screen-page--podium tbody tr")).to_have_count(3)
    expect(marc.locator("#now")).to_contain_text("Final place")


def test_two_pupils_share_a_tablet_and_leave_nothing_on_it(new_page):
    teacher, tablet = new_page(), new_page(phone=True)
    sign_up(teacher, "maitresse")
    teacher.goto("/competitions/new/?kind=night")
    teacher.get_by_label("Name").fill("Club du jeudi")
    press(teacher, "Create the competition")
    press(teacher, "Type in names")
    teacher.get_by_label("Names, one a line").fill("Inès\nNoé")
    press(teacher, "Enter them")
    press(teacher, "Pair those who are free")
    expect(teacher.locator("#playing")).to_be_visible()
    press(teacher, "Codes for players with no account")
    press(teacher, "Make their codes")
    expect(teacher.locator("code")).to_have_count(2)
    ines, noe = teacher.locator("code").all_inner_texts()

    tablet.goto("/accounts/login/")
    press(tablet, "Sign in with a code")
    tablet.get_by_label("Your code").fill(ines)
    press(tablet, "Go to my matches")
    tablet.locator("a.fixture").click()
    press(tablet, "Play together on this device")
    tablet.get_by_label("Their code").fill(noe)
    tablet.get_by_role("button", name="Play", exact=True).click()
    for _turn in range(4):
        expect(tablet.locator("#pass-the-device")).to_be_visible()
        expect(tablet.locator(".held")).to_have_count(0)
        press(tablet, "show my cards")
        tablet.locator(NEXT_TAP).last.wait_for()
        while not tablet.locator("#pass-the-device").count():
            before = position(tablet)
            tablet.locator(f"{NEXT_TAP}, .hand--discard .held").last.click()
            await_change(tablet, before)

    tablet.goto("/")
    press(tablet, "Next player")
    expect(tablet.get_by_label("Your code")).to_have_value("")
    tablet.go_back()
    expect(tablet.get_by_role("link", name="Sign in")).to_be_visible()
    assert "Inès" not in tablet.content()
