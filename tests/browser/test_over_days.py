"""Push and the service worker in Chromium, and a league fixture that takes several days."""

import json
import re
import sys
import time
from contextlib import suppress
from datetime import datetime, timedelta
from email import message_from_bytes, policy
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.steps import NEXT_TAP, await_change, position, press, sign_in, tap
from tests.support.push_service import PushService
from tests.support.servers import ROOT, Site, wait_for

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]

FIRST_MORNING = datetime(2031, 3, 3, 9, tzinfo=ZoneInfo("Europe/Paris"))
A_LEAGUE = """
from datetime import date, time
from games.engine.cards import STANDARD_BOX
from tests.support.leagues import club_of, drawn
people = [
    User.objects.create_user(name, f"{name}@example.org", "boulet-de-canon")
    for name in ("odile", "paul", "marc")
]
for user in people:
    user.emailaddress_set.create(email=user.email, verified=True, primary=True)
half_a_box = {card.value: (copies + 1) // 2 for card, copies in STANDARD_BOX.items()}
drawn(
    people[2], club_of(people[0], "Morlac"), club_of(people[1], "Tavelle"), name="Ligue",
    venue="over_days", first_date=date(2031, 3, 3), kick_off=time(12), days_between=14,
    box=half_a_box,
)
"""
# Chromium can subscribe only to its maker's service. All that follows the subscription is real.
SUBSCRIBE_TO_OURS = """({ endpoint, ...keys }) => {
    const unsubscribe = async () => delete localStorage.signer;
    const subscription = { toJSON: () => ({ endpoint, keys }), unsubscribe };
    PushManager.prototype.getSubscription = async () => (localStorage.signer ? subscription : null);
    PushManager.prototype.subscribe = async (options) => {
        localStorage.signer = options.applicationServerKey;
        return subscription;
    };
    const ask = Notification.requestPermission;
    Notification.requestPermission = () => (window.wasAsked = true) && ask.call(Notification);
}"""
# Asking for the list again and again would not do: Chromium then drops one that is being shown.
NOTE_THE_NEXT_SHOWN = """() => {
    const show = ServiceWorkerRegistration.prototype.showNotification.bind(registration);
    self.shown = new Promise((resolve) => {
        registration.showNotification = (title, options) =>
            show(title, options).then(() => resolve([options.body, options.data.url]));
    });
}"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map((each) => [each.body, each.data.url])"""


class SiteOverDays(Site):
    def __init__(self, folder, service):
        self.clock, self.mail, self.mails_read = folder / "clock", folder / "mail", set()
        super().__init__(
            folder,
            (sys.executable, "-m", "tests.browser.days_go_by"),
            PYTHONPATH=str(ROOT),
            CLOCK_FILE=str(self.clock),
            CANONNIERS_PUSH_SERVICES=service.url,
            EMAIL_URL=f"filemail:///{self.mail}",
        )
        self.go_to(FIRST_MORNING)

    def go_to(self, moment):
        self.now, draft = moment, self.folder / "draft"
        draft.write_text(str(moment.timestamp() - time.time()))
        draft.replace(self.clock)

    def some_hours_later(self):
        """They look at their phones at 9:00, 14:00 and 19:00."""
        self.go_to(self.now + timedelta(hours=14 if self.now.hour == 19 else 5))

    def new_mail(self):
        for path in sorted(set(self.mail.glob("*.log")) - self.mails_read):
            if path.read_text().endswith("-\n"):
                self.mails_read.add(path)
                yield message_from_bytes(path.read_bytes(), policy=policy.default)


@pytest.fixture
def service():
    with PushService() as service:
        yield service


@pytest.fixture
def site(chromium, tmp_path, service):
    with SiteOverDays(tmp_path, service) as site:
        site.server = site.serve()
        site.python(A_LEAGUE)
        yield site
        site.assert_no_errors_logged()


def with_push(new_page, service, name):
    page = new_page(phone=True, permissions=["notifications"])
    page.add_init_script(f"({SUBSCRIBE_TO_OURS})({json.dumps(service.subscription(name))})")
    sign_in(page, name)
    page.locator("a.fixture").first.click()
    expect(page.get_by_text("Be told when you are picked")).to_be_visible()
    assert page.evaluate("window.wasAsked") is None
    press(page, "Turn on notifications")
    expect(page.get_by_text("They are on for this device.")).to_be_visible()
    page.goto("/rules/")
    return page


def hand_to_the_worker(page, site, message):
    devtools, found = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    wait_for(lambda: page.evaluate("0") or found)
    where = {"origin": site.url, "registrationId": found[0]["registrationId"]}
    worker = page.context.service_workers[-1]
    worker.evaluate(NOTE_THE_NEXT_SHOWN)
    devtools.send("ServiceWorker.deliverPushMessage", where | {"data": json.dumps(message)})
    assert worker.evaluate("self.shown") == [message["body"], message["url"]]
    devtools.detach()


def play_while_it_is_their_turn(page, url):
    """Gives what the page said had happened."""
    with page.expect_response("**/presence/"):
        page.goto(url)
    recap = page.locator("#recap li").all_inner_texts()
    if recap:
        press(page, "To the table")
    while page.locator(NEXT_TAP).count():
        before = position(page)
        tap(page)
        await_change(page, before)
    page.goto("/rules/")
    return recap


def test_a_league_fixture_is_played_over_days_from_its_notices_alone(new_page, site, service):
    odile, paul = with_push(new_page, service, "odile"), new_page(phone=True)
    sign_in(paul, "paul")
    calls, recaps, results = [], [], []

    def next_call():
        """Odile has push, and Paul has only mail."""
        while service.pushes:
            push = service.pushes.pop(0)
            assert push.signed_by == odile.evaluate("localStorage.signer")
            if "your turn" in push.message["body"]:
                hand_to_the_worker(odile, site, push.message)
                return odile, push.message["url"]
        for mail in site.new_mail():
            link = re.search(r"http://\S+", mail.get_payload(decode=True).decode())[0]
            if "your turn" in mail["Subject"]:
                assert mail["To"] == "paul@example.org"
                return paul, link
            if "Result" in mail["Subject"] and mail["To"] == "paul@example.org":
                results.append(link)
                return None, link
        return None

    while not results:
        assert site.now < FIRST_MORNING + timedelta(days=14), "the match is stuck"
        site.some_hours_later()
        with suppress(TimeoutError):
            page, url = wait_for(next_call, seconds=8)
            if page:
                calls.append(page)
                recaps += play_while_it_is_their_turn(page, url)
            if page and len(calls) == 3:
                paul.goto(url)
                left = paul.locator("#over-days b").all_inner_texts()
                paul.goto("/rules/")
                site.server.terminate()
                site.server.wait()
                site.go_to(site.now + timedelta(days=1))
                site.server = site.serve()
                paul.goto(url)
                assert paul.locator("#over-days b").all_inner_texts() == left != []
                paul.goto("/rules/")

    assert min(calls.count(odile), calls.count(paul)) >= 2
    assert site.now - FIRST_MORNING > timedelta(days=2)
    assert any("odile" in line for line in recaps)
    assert site.python("print(Move.objects.filter(by='stand_in').count())") == "0"
    paul.goto(results[0])
    paul.get_by_role("link", name="‹ Ligue").click()
    expect(paul.get_by_text("Final standings")).to_be_visible()
    table = site.get("/competitions/ligue/standings.csv").text
    assert [row.split(",")[2] for row in table.splitlines()[1:]] == ["1", "1"]


def test_the_service_worker_shows_pushes_and_keeps_nothing_private(new_page, site, service):
    page = with_push(new_page, service, "odile")
    for body in ("First", "Second"):
        hand_to_the_worker(page, site, {"title": "T", "body": body, "url": "/clubs/", "tag": "t"})
    assert page.evaluate(SHOWN) == [["Second", "/clubs/"]]
    (worker,) = page.context.service_workers
    opened = worker.evaluate(
        """async () => {
            const [notification] = await registration.getNotifications();
            // Only a real tap may open a window.
            const opened = new Promise((resolve) => (clients.openWindow = resolve));
            const tap = new NotificationEvent("notificationclick", { notification });
            tap.waitUntil = () => {};
            dispatchEvent(tap);
            return opened;
        }"""
    )
    assert opened == f"{site.url}/clubs/"

    page.goto("/account/")
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in faults} <= {"in-incognito"}
    kept = page.evaluate(
        """async () => {
            const cache = await caches.open((await caches.keys())[0]);
            const textOf = async (key) => (await cache.match(key)).text();
            const read = async (key) => [new URL(key.url).pathname, await textOf(key)];
            return Object.fromEntries(await Promise.all((await cache.keys()).map(read)));
        }"""
    )
    assert [path for path in kept if not path.startswith("/static/")] == ["/offline/"]
    assert "odile" not in kept["/offline/"]

    site.server.terminate()
    site.server.wait()
    page.goto("/account/")
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 83, 45)")


def test_an_iphone_is_told_of_the_home_screen_and_sharing_falls_back_to_copying(new_page, site):
    page = new_page(phone=True, permissions=["clipboard-read", "clipboard-write"])
    page.add_init_script("delete window.Notification; navigator.standalone = false")
    sign_in(page, "paul")
    page.locator("a.fixture").first.click()
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    press(page, "Not now")
    expect(page.get_by_text("Add to Home Screen")).to_be_hidden()

    page.evaluate("Object.defineProperty(navigator, 'share', { value: undefined, writable: true })")
    press(page, "Share")
    expect(page.locator("#toast")).to_contain_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(rf"Ligue · .* 12:00\. {page.url}", copied)
    page.evaluate("() => { navigator.share = async (data) => (window.shared = data); }")
    press(page, "Share")
    assert "{text} {url}".format(**page.evaluate("window.shared")) == copied

    press(page, "Who can play?")
    press(page, "I can play")
    expect(page.get_by_role("img", name="available", exact=True)).to_be_visible()
