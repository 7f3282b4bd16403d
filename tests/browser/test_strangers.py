"""Two people who come alone meet, finish a match, and each learn from it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import NEXT_TAP, play_to_the_end, press, sign_up
from tests.browser.test_accessibility import faults

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]


def test_two_strangers_meet_finish_and_open_their_reviews(new_page):
    first, second = new_page(phone=True), new_page(phone=True, color_scheme="dark")
    sign_up(first, "solitaire")
    second.goto("/")
    expect(second.locator("#open-tables")).to_contain_text("Nobody is waiting")

    press(first, "Play someone")
    press(first, "Practise against a robot while you wait")
    first.locator(NEXT_TAP).first.wait_for()
    expect(second.locator("#open-tables")).to_contain_text("solitaire")
    press(second, "Play someone")
    first.locator("#table-call").get_by_role("link", name="Take your seat").click()
    first.wait_for_url(second.url)
    expect(first.locator("#table-call")).to_have_count(0)
    play_to_the_end(first, second)

    for page, name in ((first, "solitaire"), (second, "Player")):
        press(page, "Report and replay")
        press(page, "Review the match")
        page.wait_for_selector("#chances", timeout=90_000)
        expect(page.locator(".chips [aria-current]")).to_contain_text(name)
        expect(page.locator("#costliest .decision")).to_have_count(3)
        expect(page.locator("#best .decision")).to_have_count(1)
        assert faults(page) == []

    hand = first.locator(".decision__hand").first.locator(".card__name").all_inner_texts()
    press(first, "Try it again")
    first.locator(NEXT_TAP).first.wait_for()
    assert sorted(first.locator(".held .card__name").all_inner_texts()) == sorted(hand)

    second.locator(".chances__slice").nth(20).click(force=True)
    second.wait_for_url(re.compile(r"replay/\?move=[1-9]"))
    decisions = second.locator("[data-decisions]").get_attribute("data-decisions").split()
    move = int(second.locator("#slider").input_value())
    press(second, "Next decision")
    second.wait_for_url(f"**?move={next(each for each in decisions if int(each) > move)}")
    second.goto("/")
    expect(second.locator("#last-match")).to_contain_text("against solitaire")
