"""Mail against a real SMTP conversation."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from canonniers_site.accounts.models import AccountMail
from canonniers_site.notifications import dispatch
from canonniers_site.notifications.models import Delivery, Kind, Notice
from canonniers_site.notifications.services import notify
from leagues.fixtures.services import scheduling
from tests.support.jobs import send_due_mail
from tests.support.leagues import club_of, drawn
from tests.support.mail_server import MailServer
from tests.support.routes import SIGN_UP


@pytest.fixture
def server(settings, clock):
    with MailServer() as server:
        settings.EMAIL_BACKEND = "canonniers_site.core.mail.Backend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        settings.HAS_MAIL_SERVER = True
        yield server


def tell(*users, kind=Kind.TIMES, occasion="1"):
    for user in users:
        notify([user.pk], kind, "drawn", occasion=occasion, url="/", competition="Coupe")


def keep_trying(clock):
    for hours in (0, 1, 1):
        clock.run(hours=hours)
        send_due_mail()


def test_a_permanent_refusal_is_not_retried_and_holds_up_nothing(server, clock, captain, mate):
    server.refusals["captain"] = "550 No such user"
    tell(captain, mate)
    keep_trying(clock)
    assert server.tries == ["captain", "mate"]
    assert [each["To"] for each in server.received] == [mate.email]
    assert dispatch.held_up("mail") == Delivery.objects.count() == 0


@pytest.mark.parametrize("refusal", ["451 Come back later", "530 Sign in first"])
def test_a_passing_refusal_is_retried(server, clock, captain, refusal):
    server.refusals["captain"] = refusal
    tell(captain)
    send_due_mail()
    assert dispatch.held_up("mail") == 1
    server.refusals.clear()
    keep_trying(clock)
    assert (len(server.tries), len(server.received)) == (2, 1)


@pytest.mark.parametrize("hangs_at", ["start", "end"])
def test_a_slow_server_neither_doubles_nor_loses_a_mail(server, clock, captain, settings, hangs_at):
    server.hangs_at, settings.EMAIL_TIMEOUT = hangs_at, 1.5
    tell(captain)
    send_due_mail()
    server.hangs_at, settings.EMAIL_TIMEOUT = None, 10
    keep_trying(clock)
    assert len(server.received) == 1


def test_a_request_never_speaks_to_the_mail_server(server, clock, client):
    page = client.post("/accounts/signup/", SIGN_UP, follow=True).text
    assert ("sent to odile@example.org" in page, server.tries) == (True, [])
    server.refusals["odile"] = "421 Busy"
    send_due_mail()
    server.refusals.clear()
    keep_trying(clock)
    (received,) = server.received
    assert b"/accounts/confirm-email/" in received.get_payload(decode=True)
    assert not AccountMail.objects.exists()


def test_a_link_that_no_longer_works_is_not_sent(server, clock, client, captain):
    client.post("/accounts/password/reset/", {"email": captain.email})
    clock.run(hours=25)
    send_due_mail()
    assert (server.tries, AccountMail.objects.count()) == ([], 0)


@pytest.mark.parametrize("what_happens", ["time passes", "it is moved"])
def test_a_reminder_whose_moment_has_gone_is_dropped(clock, organiser, captain, what_happens):
    fixture = drawn(organiser, club_of(captain, "A"), "B", venue="in_person").fixtures.get()
    clock.run_until(fixture.starts_at - timedelta(minutes=10))
    assert Notice.objects.filter(code="reminder").exists()
    if what_happens == "time passes":
        clock.run(minutes=11)
    else:
        scheduling.move(fixture, organiser, timezone.now() + timedelta(days=3))
    subjects = [each.subject for each in send_due_mail()]
    assert subjects
    assert not [each for each in subjects if "Reminder" in each]


def test_one_click_stops_mail_of_that_kind_alone(server, captain):
    tell(captain)
    send_due_mail()
    (received,) = server.received
    assert received["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = re.fullmatch(r"\s*<(http://testserver/\S+)>", received["List-Unsubscribe"])[1]
    assert link.encode() in received.get_payload(decode=True)
    mail_program = Client(enforce_csrf_checks=True)
    assert mail_program.get(link).status_code == 200
    assert not captain.preferences.exists()
    forged = link.replace(f"/{captain.pk}.times.", f"/{captain.pk}.results.")
    assert mail_program.post(forged).status_code == 404
    assert mail_program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    tell(captain, occasion="2")
    tell(captain, kind=Kind.RESULTS, occasion="3")
    send_due_mail()
    assert (len(server.received), captain.notices.count()) == (2, 3)
    mail_program.post(link, {"all": ""})
    tell(captain, kind=Kind.RESULTS, occasion="4")
    send_due_mail()
    assert len(server.received) == 2
