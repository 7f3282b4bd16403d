import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import NEXT_TAP, await_change, play_to_the_end, position, press, tap
from tests.support.servers import wait_for

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]

ON_SCREEN = """elements => elements.every(each => {
    const box = each.getBoundingClientRect();
    return box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
})"""


def against_robots(page, players):
    page.goto("/play/computer/")
    page.get_by_label("Players").select_option(label=players)
    press(page, "Play")
    page.locator(NEXT_TAP).first.wait_for()


def open_table(host, players="1 v 1"):
    host.goto("/play/friends/")
    host.get_by_label("Players").select_option(label=players)
    press(host, "Open the table")
    return host.get_by_label("Anyone with this link").input_value()


def two_friends(new_page):
    """Two people at a table, the one to move first."""
    host, guest = new_page(), new_page()
    guest.goto(open_table(host))
    press(guest, "Sit here")
    for page in (host, guest):
        page.locator(".table").wait_for()
    first, second = (host, guest) if host.locator("#toss").count() else (guest, host)
    press(first, "Play in white")
    for page in (first, second):
        page.locator(".held").first.wait_for()
    return first, second


def take_a_turn(page):
    before = position(page)
    tap(page)
    await_change(page, before)


def test_a_guided_match_of_two_on_a_phone_and_its_rematch(new_page):
    page = new_page(phone=True)
    page.goto("/")
    press(page, "Learn in two minutes")
    expect(page.locator("#prompt")).to_contain_text("tap your Pass")

    def touch(page):
        assert page.locator(".pitch, .pile li, .held, .prompt").evaluate_all(ON_SCREEN)
        page.locator(NEXT_TAP).first.click()

    play_to_the_end(page, move=touch)
    expect(page.locator("#prompt")).to_contain_text("Full time")
    press(page, "Rematch")
    expect(page.locator(".held").first).to_be_visible()


def test_a_match_of_four_by_keyboard_alone_and_its_replay(new_page):
    page = new_page()
    against_robots(page, "2 v 2")
    presses = []

    def by_keyboard(page):
        presses.append(0)
        while not page.evaluate("taps => document.activeElement.matches(taps)", NEXT_TAP):
            in_hand = page.evaluate("!!document.activeElement.closest('.hand')")
            page.keyboard.press("ArrowRight" if in_hand else "Tab")
            presses[-1] += 1
            assert presses[-1] < 15
        page.keyboard.press("Enter")

    play_to_the_end(page, move=by_keyboard)
    press(page, "Report and replay")
    press(page, "Watch the replay")
    expect(page.locator(".open-hand li")).to_have_count(33)
    for key, move in (("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1)):
        page.keyboard.press(key)
        expect(page).to_have_url(re.compile(rf"move={move}$"))


@pytest.mark.thorough
def test_a_match_of_six_with_two_people_and_four_bots(new_page):
    host, guest = new_page(), new_page(phone=True)
    guest.goto(open_table(host, "3 v 3"))
    assert host.locator(".qr").evaluate("image => image.decode().then(() => image.naturalWidth)")
    guest.get_by_label("Your name").fill("Ailier")
    press(guest, "Sit here")
    expect(host.get_by_text("Ailier")).to_be_visible()
    for seat in range(2, 6):
        host.locator(f"#seat-{seat}").get_by_role("button", name="Beginner").click()
    play_to_the_end(host, guest)
    assert host.locator("#prompt").inner_text() == guest.locator("#prompt").inner_text()


def test_a_live_update_keeps_the_focus_an_open_panel_and_a_tap_in_progress(new_page):
    mover, waiter = two_friends(new_page)
    expect(mover).to_have_title(re.compile("^▶ Your turn"))
    expect(waiter).not_to_have_title(re.compile("Your turn"))
    waiter.get_by_text("Say something").click()
    hello = waiter.get_by_role("button", name="Hello!")
    hello.hover()
    waiter.mouse.down()

    before = position(waiter)
    take_a_turn(mover)
    await_change(waiter, before)

    expect(hello).to_be_focused()
    waiter.mouse.up()
    expect(mover.locator("#speech")).to_contain_text("Hello!")


def test_a_card_that_cannot_be_played_says_why(new_page):
    page = new_page(phone=True)
    page.goto("/")
    press(page, "Learn in two minutes")
    page.locator("#held-but-1").click(force=True)
    expect(page.locator("#toast")).to_have_text("Only a Pass can kick off. Rules")
    assert position(page) == "playing 0"


def test_a_double_tap_plays_one_card(new_page):
    page = new_page(phone=True)
    page.goto("/")
    press(page, "Learn in two minutes")
    page.locator("#held-passe-1").click()
    await_change(page, "playing 0")
    page.locator("#held-tir_au_but-1").dispatch_event("click", {"detail": 2})
    press(page, "Automatic discards")
    expect(page.locator("#auto-discard")).to_have_attribute("aria-pressed", "true")
    assert position(page) == "playing 1"


def test_a_lost_connection_is_shown_and_mends_itself(new_page):
    mover, waiter = two_friends(new_page)
    waiter.context.set_offline(True)
    expect(waiter.get_by_text("Connection lost")).to_be_visible()
    take_a_turn(mover)
    waiter.context.set_offline(False)
    expect(waiter.get_by_text("Connection lost")).to_be_hidden()
    await_change(waiter, "playing 0")


def test_a_page_with_no_stream_polls(new_page):
    mover, _ = two_friends(new_page)
    spectator = new_page(routed=True)
    spectator.route("**/stream/", lambda route: route.abort())
    spectator.goto(mover.url)
    take_a_turn(mover)
    await_change(spectator, "playing 0")
    expect(spectator.locator(".held")).to_have_count(0)


def test_a_pause_is_agreed_and_ended_and_then_one_side_resigns(new_page):
    first, second = two_friends(new_page)
    press(first, "Ask for a pause")
    press(second, "Agree")
    expect(first.locator("#prompt")).to_contain_text("paused")
    press(first, "Resume")
    press(second, "Resign")
    expect(first.locator("#prompt")).to_contain_text("Winners: Whites")


def test_the_expert_plays_gives_a_hint_and_comments_on_the_replay(new_page):
    page = new_page(phone=True)
    page.goto("/play/computer/")
    page.get_by_label("The robots play as").select_option("expert")
    press(page, "Play")
    for _ in range(5):
        page.locator(NEXT_TAP).first.wait_for()
        take_a_turn(page)
    press(page, "Hint")
    expect(page.locator("#prompt")).to_contain_text("The expert would")
    press(page, "Resign")
    for name in ("Report and replay", "Watch the replay", "What would the expert have played"):
        press(page, name)
    expect(page.get_by_text("The expert would ")).to_be_visible()


def test_a_slow_answer_does_not_hide_the_hint_that_overtook_it(new_page):
    page, held = new_page(phone=True, routed=True), []
    page.goto("/play/computer/")
    press(page, "Play")
    while not page.locator("#hint").count():
        page.locator(NEXT_TAP).first.wait_for()
        if page.locator("#toss").count():
            take_a_turn(page)
    page.route("**/hint/", lambda route: held.append(route))
    press(page, "Hint")
    expect(page.locator("#hint.htmx-request")).to_have_count(1)
    wait_for(lambda: page.title() and held)  # Playwright hands routes over only during a call
    (route,) = held
    answer = route.fetch()
    expect(page.locator("#prompt")).to_contain_text("The expert would")
    # The answer may already hold the hint, if the expert was quick.
    stale = answer.text().replace("The expert would", "The expert is thinking")
    route.fulfill(response=answer, body=stale)
    expect(page.locator("#hint.htmx-request")).to_have_count(0)
    expect(page.locator("#prompt")).to_contain_text("The expert would")


CENTRE = "card => { const box = card.getBoundingClientRect(); return box.y + box.height / 2 }"


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_tapped_card_leaves_at_once_and_comes_back_with_the_reason(new_page, motion):
    page, held = new_page(phone=True, routed=True, reduced_motion=motion), []
    page.goto("/")
    press(page, "Learn in two minutes")
    card, top_of_hand = page.locator("#held-passe-1"), page.locator("#hand").bounding_box()["y"]
    page.route("**/move/", lambda route: held.append(route))
    card.click()
    wait_for(lambda: card.evaluate(CENTRE) < top_of_hand and held)
    assert position(page) == "playing 0"
    held[0].continue_(post_data=held[0].request.post_data.replace("=passe", "=but"))
    expect(page.locator("#toast")).to_contain_text("Kick off: tap your Pass")
    wait_for(lambda: card.evaluate(CENTRE) > top_of_hand)


def test_a_rivals_card_travels_and_a_goal_sweeps_the_pile(new_page):
    page = new_page(phone=True, reduced_motion="no-preference")
    page.goto("/")
    press(page, "Learn in two minutes")
    page.evaluate(
        """() => {
            const { animate } = Element.prototype;
            window.moved = new Set();
            Element.prototype.animate = function (...how) {
                moved.add(this.dataset.from ?? this.className);
                return animate.apply(this, how);
            };
        }"""
    )
    while not page.locator(".side__piles li").count():
        before = position(page)
        page.locator(NEXT_TAP).last.click()
        await_change(page, before)
    assert {"player-1", "pile pile--swept"} <= set(page.evaluate("[...moved]"))
    expect(page.locator(".pile--swept")).to_have_count(0)


def test_a_listening_player_moves_without_a_page_in_return(new_page):
    mover, waiter = two_friends(new_page)
    mover.get_by_text("Say something").click()
    press(mover, "Hello!")
    expect(waiter.locator("#speech")).to_contain_text("Hello!")
    with mover.expect_response("**/move/") as answer:
        take_a_turn(mover)
    await_change(waiter, "playing 0")
    # Django's middleware would have added its headers.
    assert (answer.value.status, "vary" in answer.value.headers) == (204, False)


def test_eight_tabs_on_plain_http_all_load_and_follow_the_match(new_page):
    mover, waiter = two_friends(new_page)
    tabs = [waiter]
    for _ in range(7):
        tabs.append(waiter.context.new_page())
        tabs[-1].goto(waiter.url)
    take_a_turn(mover)
    for tab in tabs:
        await_change(tab, "playing 0")
    assert sum(tab.locator("[sse-connect]").count() for tab in tabs) == 3


def test_a_second_card_can_be_laid_before_the_first_ones_answer_is_back(new_page):
    page, held = new_page(phone=True, routed=True), []
    page.goto("/")
    press(page, "Learn in two minutes")
    page.wait_for_url("**/games/**")
    page.route("**/move/", lambda route: held.append(route))
    for version, card in enumerate(("passe", "tir_au_but")):
        page.locator(f"#held-{card}-1").click()
        wait_for(lambda: page.title() and held, 20)
        held.pop().fetch()  # the site has it, and the page never hears back
        await_change(page, f"playing {version}")
    assert position(page) == "playing 2"
