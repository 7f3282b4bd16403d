import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.steps import NEXT_TAP, press

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]

PAGES = (
    "/",
    "/play/",
    "/rules/",
    "/clubs/",
    "/clubs/canonniers-darcachon/",
    "/competitions/",
    "/competitions/demo/",
    "/competitions/demo/fixtures/",
    "/competitions/demo/fixtures/1/",
    "/competitions/demo/statistics/",
    "/competitions/demo-cup/",
    "/players/capitaine/",
    "/accounts/signup/",
    "/privacy/",
)
ON_TWO_LINES = """buttons => buttons.filter(button => {
    const text = document.createRange();
    text.selectNodeContents(button);
    return text.getClientRects().length > 1;
}).map(button => button.textContent)"""


def faults(page):
    found = [
        (each["id"], node["html"][:120])
        for each in Axe().run(page).response["violations"]
        for node in each["nodes"]
    ]
    too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    broken = page.locator(".row--tight > .button").evaluate_all(ON_TWO_LINES)
    return found + broken + ["wider than the phone"] * too_wide


def test_the_main_pages_pass_axe_on_a_phone(new_page):
    page = new_page(phone=True, locale="fr-FR")
    for path in PAGES:
        assert page.goto(path).ok
        assert faults(page) == [], path


def test_the_table_its_report_and_its_replay_pass_axe(new_page):
    page = new_page(phone=True)
    page.goto("/")
    press(page, "Play now")
    page.locator(NEXT_TAP).first.wait_for()
    assert faults(page) == []
    press(page, "Resign")
    for link in ("Report and replay", "Watch the replay"):
        press(page, link)
        page.wait_for_load_state()
        assert faults(page) == [], link
