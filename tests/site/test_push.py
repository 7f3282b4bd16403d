import io
import json
from datetime import timedelta

import pytest
from django.contrib.staticfiles import finders
from django.core import mail
from django.utils import timezone
from PIL import Image

from canonniers_site.accounts.models import User
from canonniers_site.notifications import web_push
from canonniers_site.notifications.models import Delivery, Kind, Notice
from canonniers_site.notifications.services import notify
from games.wording.names import CARD_NAMES
from leagues.fixtures.services import line_ups, negotiation, scoresheets
from tests.support.jobs import send_due_mail
from tests.support.leagues import club_of, drawn
from tests.support.over_days import awaited, look_at, match_over_days, play_a_turn
from tests.support.pages import browser_of
from tests.support.push_service import PushService


@pytest.fixture
def service(settings, clock):
    with PushService() as service:
        settings.PUSH_SERVICES = [service.url]
        yield service


def subscribe(service, user, name=None):
    browser = browser_of(user)
    answer = browser.post("/notices/push/", service.subscription(name or user.username))
    assert answer.status_code == 204
    return browser


def tell(user, occasion="1", kind=Kind.TIMES, url="/clubs/", **more):
    notify([user.pk], kind, "drawn", occasion=occasion, url=url, competition=occasion, **more)


def pushed(service):
    send_due_mail()
    bodies = [each.message["body"] for each in service.pushes]
    service.pushes.clear()
    return bodies


def test_a_push_is_signed_encrypted_in_its_readers_language_and_waits_for_a_sleeping_phone(
    service, captain
):
    subscribe(service, captain, "phone")
    subscribe(service, captain, "laptop")
    User.objects.update(language="fr")
    tell(captain, "Coupe d’été")
    send_due_mail()
    assert sorted(each.to for each in service.pushes) == ["laptop", "phone"]
    push = service.pushes[0]
    assert "Coupe d’été" in push.message["body"]
    assert "The fixtures" not in push.message["body"]
    assert (push.message["url"], push.headers["ttl"]) == ("/clubs/", str(7 * 24 * 3600))
    assert (push.signed_by, push.claims["aud"]) == (web_push.public_key(), service.url)
    assert (len(mail.outbox), Delivery.objects.count()) == (1, 0)


def test_each_step_of_a_fixture_is_pushed_and_opens_its_page(
    service, clock, organiser, captain, mate, rival
):
    league = drawn(organiser, club_of(captain, "A", mate), club_of(rival, "B"), legs=2)
    first, second = league.fixtures.all()
    Notice.objects.all().delete()
    subscribe(service, mate)
    subscribe(service, rival)
    side = first.side_of(league.entries.get(name="A").pk)
    line_ups.pick(first, captain, side, [mate.memberships.get()])
    negotiation.offer(first, captain, [first.starts_at + timedelta(hours=1)])
    send_due_mail()
    clock.run_until(first.starts_at - timedelta(minutes=10))
    send_due_mail()
    second.venue = "in_person"
    second.save()
    scoresheets.submit(second, captain)
    send_due_mail()
    assert {(p.to, p.message["body"][:15], p.message["url"]) for p in service.pushes} >= {
        ("mate", "You are picked ", first.get_absolute_url()),
        ("rival", "New times are o", first.get_absolute_url()),
        ("mate", "Your table is o", first.get_absolute_url()),
        ("rival", f"{second} is report"[:15], second.get_absolute_url()),
    }
    assert not [each for each in mail.outbox if "table is open" in each.subject]


def test_a_later_push_about_the_same_thing_replaces_the_earlier(service, captain):
    subscribe(service, captain)
    for occasion, url in (("1", "/a/"), ("2", "/a/"), ("3", "/b/")):
        tell(captain, occasion, url=url)
        send_due_mail()
    first, second, other = [(p.message["tag"], p.headers["topic"]) for p in service.pushes]
    assert first == second != other


def test_quiet_hours_hold_back_all_but_a_call_to_the_table(service, clock, captain):
    subscribe(service, captain)
    clock.run(hours=10)  # to 23:00 in Paris
    tell(captain, "first")
    tell(captain, "second")
    tell(captain, "soon over", Kind.RESULTS, expires_at=timezone.now() + timedelta(hours=1))
    tell(captain, "table", Kind.TABLE)
    assert pushed(service) == ["The fixtures of table are out."]
    clock.run(hours=8, minutes=59)
    assert pushed(service) == []
    clock.run(minutes=1)
    assert pushed(service) == ["The fixtures of second are out."]


def test_quiet_hours_can_be_changed(service, captain):
    browser = subscribe(service, captain)
    kinds = dict.fromkeys(Kind.values, "push")
    browser.post("/notices/settings/", kinds | {"quiet_from": "12:00", "quiet_until": "14:00"})
    tell(captain)
    assert pushed(service) == []
    browser.post("/notices/settings/", kinds | {"quiet_from": "12:00", "quiet_until": "12:00"})
    tell(captain, "2")
    assert (len(pushed(service)), mail.outbox) == (1, [])


def test_nothing_is_pushed_to_someone_who_is_looking_at_its_page(service, clock, captain):
    browser = subscribe(service, captain)
    look_at(browser, "/clubs/")
    tell(captain, "here")
    tell(captain, "elsewhere", url="/play/")
    assert pushed(service) == ["The fixtures of elsewhere are out."]
    clock.run(hours=1)
    assert pushed(service) == []


def test_a_turn_is_pushed_once_its_player_looks_away_and_holds_no_card(
    service, clock, captain, rival
):
    browsers = {user: subscribe(service, user) for user in (captain, rival)}
    game = match_over_days(clock, captain, rival)
    browser = browsers[awaited(game).user]
    look_at(browser, game.get_absolute_url())
    assert pushed(service) == []
    look_at(browser, game.get_absolute_url(), is_looking=False)
    clock.run(minutes=1)
    send_due_mail()
    (push,) = service.pushes
    assert (push.to, push.message["url"]) == (awaited(game).name, game.get_absolute_url())
    assert not [name for name in CARD_NAMES.values() if str(name) in json.dumps(push.message)]
    clock.run(hours=1)
    assert send_due_mail() == []


@pytest.mark.parametrize("status", [403, 404, 410])
def test_a_dead_subscription_is_dropped_and_the_turn_is_mailed(service, clock, captain, status):
    subscribe(service, captain)
    service.answers["captain"] = status
    match_over_days(clock, captain, "club")
    send_due_mail()
    clock.run(minutes=2)
    assert ["your turn" in each.subject for each in send_due_mail()] == [True]
    assert (service.calls, captain.push_subscriptions.count()) == (["captain"], 0)


@pytest.mark.parametrize(("status", "calls"), [(429, 2), (503, 2), (413, 1)])
def test_only_a_passing_failure_is_retried(service, clock, captain, caplog, status, calls):
    subscribe(service, captain, "secret-address")
    service.answers["secret-address"] = status
    tell(captain)
    send_due_mail()
    service.answers.clear()
    clock.run(minutes=1)
    send_due_mail()
    assert (len(service.calls), captain.push_subscriptions.count()) == (calls, 1)
    assert str(status) in caplog.text
    assert "secret-address" not in caplog.text


def test_a_redirect_is_not_followed(service, captain):
    subscribe(service, captain)
    service.answers |= {"captain": 307, "elsewhere": 400}
    tell(captain)
    send_due_mail()
    assert service.calls == ["captain"]


def test_turns_are_mailed_together_and_a_few_times_a_day_at_most(clock, captain):
    games = [match_over_days(clock, captain, "club") for _ in range(2)]
    hours = []
    for _ in range(24):
        clock.run(hours=1)
        if len(send_due_mail()) > len(hours):
            hours.append(timezone.localtime().hour)
            play_a_turn(clock, games[0])
    assert hours == [14, 18, 8, 12]
    assert all(game.key in mail.outbox[0].body for game in games)


@pytest.mark.parametrize(
    ("endpoint", "is_known"),
    [
        ("https://fcm.googleapis.com/fcm/send/a", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://example.org/.push.apple.com/", False),
        ("https://fcm.googleapis.com/a b", False),
        ("https://127.0.0.1/a", False),
    ],
)
def test_only_the_browsers_services_are_accepted(service, captain, endpoint, is_known):
    asked = service.subscription("phone") | {"endpoint": endpoint}
    assert browser_of(captain).post("/notices/push/", asked).status_code == (
        204 if is_known else 400
    )
    assert captain.push_subscriptions.exists() == is_known


@pytest.mark.parametrize("spoiled", [{"p256dh": "BAAA"}, {"auth": "AAAA"}, {"p256dh": "é"}])
def test_keys_that_could_not_be_used_are_refused(service, captain, spoiled):
    asked = service.subscription("phone") | spoiled
    assert browser_of(captain).post("/notices/push/", asked).status_code == 400


def test_a_shared_device_gets_nothing_of_whoever_had_it_before(service, captain, rival, mate):
    subscribe(service, mate, "phone").post("/accounts/logout/")
    subscribe(service, captain, "tablet")
    subscribe(service, rival, "tablet")
    for user in (captain, rival, mate):
        tell(user, user.username)
    assert pushed(service) == ["The fixtures of rival are out."]


def test_without_https_the_page_says_why_there_is_no_push(captain):
    browser = browser_of(captain)
    assert "only over HTTPS" in browser.get("/notices/settings/").text
    assert "Turn on notifications" in browser.get("/notices/settings/", secure=True).text


def test_the_key_follows_from_the_secret_key_which_backups_hold(settings):
    ours, secret = web_push.public_key(), settings.SECRET_KEY
    settings.SECRET_KEY = "another site's"
    assert web_push.public_key() != ours
    settings.SECRET_KEY = secret
    assert web_push.public_key() == ours


def test_the_manifests_icons_have_their_stated_sizes(client, db):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {each["sizes"] for each in icons} == {"192x192", "512x512"}
    for icon in icons:
        with open(finders.find(icon["src"].removeprefix("/static/")), "rb") as file:  # noqa: PTH123
            assert "{}x{}".format(*Image.open(io.BytesIO(file.read())).size) == icon["sizes"]


def test_what_the_service_worker_keeps_is_the_same_for_everyone(client, captain):
    assert browser_of(captain).get("/offline/").content == client.get("/offline/").content
