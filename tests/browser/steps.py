"""What a person does in the browser."""

import time

NEXT_TAP = (
    "#toss [value=vert], .held--suggested, .hand--lay .held:not([aria-disabled]), #come-back,"
    " .hand:not(:has(.held:not([aria-disabled]))) #end-turn"
)
POSITION = """() => {
    const { status, version } = document.querySelector(".table").dataset;
    return `${status} ${version}`;
}"""
CHANGES_IN_TIME = f"""async before => {{
    const position = {POSITION}, deadline = Date.now() + 20000;
    while (position() === before && Date.now() < deadline)
        await new Promise(go => setTimeout(go, 10));
    return position() !== before;
}}"""


ANYTHING_CHANGES = """() => new Promise(go => {
    const options = { subtree: true, childList: true, attributes: true };
    new MutationObserver((_, observer) => go(observer.disconnect())).observe(document, options);
    setTimeout(go, 250);  // the change may have come just before, or only to another page
})"""


def press(page, name):
    main = page.locator("main")
    main.get_by_role("button", name=name).or_(main.get_by_role("link", name=name)).first.click()


def sign_up(page, username):
    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Email").fill(f"{username}@example.org")
    page.get_by_label("Password").fill("trois buts à un")
    press(page, "Create my account")
    page.wait_for_url("/")


def sign_in(page, username):
    """As one of the demo's people."""
    page.goto("/accounts/login/")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill("boulet-de-canon")
    press(page, "Sign in")
    page.wait_for_url("/")


def register_club(page, name):
    page.goto("/")
    press(page, "Register a club")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Town").fill("Cluny")
    press(page, "Register the club")


def position(page):
    return page.locator(".table").evaluate(POSITION)


def await_change(page, before):
    # In the page, since a locator's own retries back off to half a second.
    assert page.evaluate(CHANGES_IN_TIME, before), "the move had no effect"


def tap(page):
    page.locator(NEXT_TAP).last.click()


def play_to_the_end(*pages, move=tap):
    deadline = time.monotonic() + 240
    while not all(page.locator("#full-time").count() for page in pages):
        assert time.monotonic() < deadline, "the match is stuck"
        on_turn = [page for page in pages if page.locator(NEXT_TAP).count()]
        for page in on_turn[:1]:
            before = position(page)
            move(page)
            await_change(page, before)
        if not on_turn:
            pages[0].evaluate(ANYTHING_CHANGES)
