import re

import pytest
from django.test import Client

from canonniers_site.accounts.models import User
from tests.support.jobs import send_due_mail

SIGN_UP = {"username": "gardien", "email": "gardien@example.org", "password1": "trois buts à un"}


def test_signing_up_signs_in(client, db):
    client.post("/accounts/signup/", SIGN_UP)
    assert "gardien" in client.get("/account/").text


@pytest.mark.parametrize("has_server", [True, False])
def test_a_confirmation_mail_is_announced_only_if_it_can_arrive(client, db, settings, has_server):
    settings.HAS_MAIL_SERVER = has_server
    page = client.post("/accounts/signup/", SIGN_UP, follow=True).text
    assert ("sent to gardien@example.org" in page) is has_server
    assert re.search(
        r"gardien:\s+http://testserver/accounts/confirm-email/", send_due_mail()[0].body
    )


def test_a_forgotten_password_is_reset_by_mail(client, captain):
    client.post("/accounts/password/reset/", {"email": captain.email})
    link = re.search(r"/accounts/password/reset/key/\S+", send_due_mail()[0].body)[0]
    client.post(client.get(link).url, dict.fromkeys(["password1", "password2"], "un autre secret"))
    client.logout()
    client.post("/accounts/login/", {"login": captain.email, "password": "un autre secret"})
    assert client.get("/account/").status_code == 200
    assert "has been used already" in client.get(link, follow=True).text


@pytest.mark.parametrize("has_server", [True, False])
def test_a_reset_is_offered_only_if_it_can_happen(client, db, settings, has_server):
    settings.HAS_MAIL_SERVER = has_server
    assert ("Send me" in client.get("/accounts/password/reset/").text) is has_server


def test_a_reset_mails_neither_a_stranger_nor_an_unconfirmed_address(client, db):
    client.post("/accounts/signup/", SIGN_UP)
    send_due_mail().clear()
    for address in (SIGN_UP["email"], "stranger@example.org"):
        assert Client().post("/accounts/password/reset/", {"email": address}).status_code == 302
    assert send_due_mail() == []


def test_a_reset_mails_its_owner_three_times_an_hour(client, clock, captain):
    for _ in range(5):
        client.post("/accounts/password/reset/", {"email": captain.email})
        clock.outage(minutes=2)
    assert len(send_due_mail()) == 3


def test_a_mailed_link_leads_to_the_site_whatever_host_was_asked(client, captain):
    client.post(
        "/accounts/password/reset/", {"email": captain.email}, headers={"Host": "localhost:666"}
    )
    assert "http://testserver/accounts/password/reset/key/" in send_due_mail()[0].body


def test_a_stranger_who_gets_the_link_by_a_slip_cannot_confirm_it(client, stranger):
    Client().post("/accounts/signup/", SIGN_UP)
    link = re.search(r"/accounts/confirm-email/\S+", send_due_mail()[0].body)[0]
    assert client.post(link).url.startswith("/accounts/login/")
    client.force_login(stranger)
    assert client.post(link).status_code == 403
    assert not User.objects.get(username="gardien").takes_mail


def test_only_a_confirmed_address_is_taken(client, captain):
    for username, email in (
        ("slip", "a@example.org"),
        ("owner", "a@example.org"),
        ("x", captain.email),
    ):
        Client().post("/accounts/signup/", SIGN_UP | {"username": username, "email": email})
    assert {user.username for user in User.objects.all()} == {"captain", "slip", "owner"}


def test_an_account_from_before_is_asked_to_confirm_and_can(client, db, settings):
    settings.HAS_MAIL_SERVER = True
    client.force_login(User.objects.create_user("early", "early@example.org"))
    assert "Confirm your email address" in client.get("/").text
    assert "Send the link again" in client.get("/accounts/email/").text
    client.post("/accounts/email/", {"email": "early@example.org", "action_send": ""})
    client.post(re.search(r"/accounts/confirm-email/\S+", send_due_mail()[0].body)[0])
    assert "Confirm your email address" not in client.get("/").text


def test_deleting_an_account_asks_for_the_password_and_limits_the_guesses(client, clock, captain):
    client.force_login(captain)
    url = client.post("/account/delete/").url
    for _ in range(5):
        assert "not your password" in client.post(url, {"password": "a guess"}).text
    assert "Too many" in client.post(url, {"password": "a long password"}).text
    client.post("/account/delete/")
    assert User.objects.exists()


def test_an_address_is_confirmed_by_its_link(client, db):
    client.post("/accounts/signup/", SIGN_UP)
    link = re.search(r"/accounts/confirm-email/\S+", send_due_mail()[0].body)[0]
    assert "gardien@example.org the address of the account “gardien”" in client.get(link).text
    client.post(link)
    assert User.objects.get().emailaddress_set.get().verified
    assert "has been used already" in client.get(link).text


def test_an_address_changes_once_the_new_one_is_confirmed(client, db):
    def confirm():
        client.post(re.search(r"/accounts/confirm-email/\S+", send_due_mail()[-1].body)[0])

    client.post("/accounts/signup/", SIGN_UP)
    confirm()
    client.post("/accounts/reauthenticate/", {"password": SIGN_UP["password1"]})
    change = {"email": "goal@example.org", "action_add": ""}
    page = client.post("/accounts/email/", change, follow=True).text
    assert re.search(r"gardien@.*Confirmed.*goal@.*Not confirmed yet", page, re.DOTALL)
    assert User.objects.get().email == "gardien@example.org"
    confirm()
    assert User.objects.get().email == "goal@example.org"


def test_the_language_and_zone_of_the_last_visit_are_kept(client, captain):
    client.force_login(captain)
    client.cookies["time_zone"] = "Indian/Reunion"
    client.get("/", headers={"Accept-Language": "fr-FR"})
    client.cookies["time_zone"] = "../../etc/passwd"
    client.get("/", headers={"Accept-Language": "fr-FR"})
    captain.refresh_from_db()
    assert (captain.language, captain.time_zone) == ("fr", "Indian/Reunion")


def test_a_live_page_whose_reader_has_signed_out_is_reloaded_whole(client, db):
    assert client.get("/notices/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"
