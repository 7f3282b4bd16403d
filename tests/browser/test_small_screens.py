"""The table on the smallest phones, and pages on a slow or broken network."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import await_change, position, press, sign_in, tap

pytestmark = [pytest.mark.slow, pytest.mark.thorough]

CLIPPED = """() => [...document.querySelectorAll(".felt, .exposed, .prompt, .hand__end, .held")]
    .filter((each) => {
        const box = each.getBoundingClientRect(), isCard = each.matches(".held");
        const spills = Math.max(
            each.scrollHeight - each.clientHeight, each.scrollWidth - each.clientWidth);
        return (spills > 1 && !isCard) || box.bottom > innerHeight + 1 || box.right > innerWidth;
    }).map((each) => each.className + ": " + each.innerText)"""


def at_a_table(page):
    page.goto("/play/computer/")
    page.locator("main form button").last.click()
    page.locator(".hand--lay, .hand--discard").wait_for()


@pytest.mark.parametrize("size", [(320, 568), (568, 320), (844, 390)])
def test_the_whole_hand_and_every_word_fit_in_french(new_page, size):
    page = new_page(phone=True, locale="fr-FR")
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    at_a_table(page)
    for _ in range(8):
        page.locator(".hand--lay, .hand--discard").wait_for()
        assert page.evaluate(CLIPPED) == []
        before = position(page)
        tap(page)
        await_change(page, before)


def test_a_refusal_leads_to_its_rule(new_page):
    page = new_page(phone=True)
    page.goto("/play/")
    page.locator("form[action='/play/guided/'] button").first.click()
    page.locator(".held[data-rule]").first.click(force=True)
    with page.expect_popup() as opened:
        page.locator("#toast a").click()
    expect(opened.value.locator(":target")).to_be_in_viewport()


def test_any_tap_unlocks_the_sound(new_page):
    page = new_page(phone=True)
    page.add_init_script(
        "localStorage.sound = true;"
        "AudioContext.prototype.resume = () => (window.resumedBy = window.event?.type)"
    )
    at_a_table(page)
    page.locator(".pitch").click()
    assert page.evaluate("resumedBy") == "click"


def test_the_replay_says_when_it_is_offline_and_catches_up(new_page, site):
    page = new_page(phone=True)
    key = site.python("print(Game.objects.filter(status='over')[0].key)")
    page.goto(f"/games/{key}/replay/")
    page.context.set_offline(True)
    press(page, "Next move")
    expect(page.locator("#offline")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator(".prompt")).to_contain_text("Move 1 of")


def test_a_second_tap_sends_no_second_form(new_page):
    page, sent = new_page(phone=True, routed=True), []
    page.goto("/play/computer/")
    page.route("**/play/computer/", lambda route: (sent.append(1), route.fulfill(status=204)))
    for _ in range(2):
        page.locator("main form button").last.click()
    page.evaluate("fetch('/healthz')")
    assert sent == [1]


AT_A_REAL_TABLE = """
from django.utils import timezone
from tests.support.leagues import drawn
league = drawn(User.objects.get(username="organisateur"), "A", "B", name="Sheet", venue="in_person")
league.fixtures.update(starts_at=timezone.now())
print(league.fixtures.get().get_absolute_url())
"""


def test_quick_taps_on_a_scoresheet_all_count_though_one_fails(new_page, site):
    page, held = new_page(phone=True, routed=True), []
    sign_in(page, "organisateur")
    page.goto(site.python(AT_A_REAL_TABLE))
    page.route(lambda url: url.endswith("/goal/"), lambda route: held.append(route), times=1)
    for side in range(2):
        page.locator("[data-adds-up] button").nth(side).click()
    press(page, "Full time")
    held[0].fulfill(status=502)
    expect(page.locator("#sheet")).to_have_count(0)
    expect(page.locator("main")).to_contain_text(re.compile(r"1\s*–\s*1"))
