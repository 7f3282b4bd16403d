import re

import pytest
from django.core import mail

from canonniers_site.accounts.models import User

SIGN_UP = {"username": "gardien", "email": "gardien@example.org", "password1": "trois buts à un"}


def test_signing_up_signs_in(client, db):
    client.post("/accounts/signup/", SIGN_UP)
    assert "gardien" in client.get("/account/").text


@pytest.mark.parametrize("has_server", [True, False])
def test_a_confirmation_mail_is_announced_only_if_it_can_arrive(client, db, settings, has_server):
    settings.HAS_MAIL_SERVER = has_server
    page = client.post("/accounts/signup/", SIGN_UP, follow=True).text
    assert ("sent to gardien@example.org" in page) is has_server
    assert re.search(r"gardien:\s+http://testserver/accounts/confirm-email/", mail.outbox[0].body)


def test_a_mail_server_that_is_down_does_not_break_a_sign_up(client, db, settings, monkeypatch):
    def refuse(*args):
        raise ConnectionRefusedError

    monkeypatch.setattr(mail.EmailMessage, "send", refuse)
    settings.HAS_MAIL_SERVER = True
    page = client.post("/accounts/signup/", SIGN_UP, follow=True).text
    assert ("could not send" in page, "sent to" in page) == (True, False)
    assert User.objects.exists()


def test_a_forgotten_password_is_reset_by_mail(client, captain):
    client.post("/accounts/password/reset/", {"email": captain.email})
    link = re.search(r"/accounts/password/reset/key/\S+", mail.outbox[0].body)[0]
    client.post(client.get(link).url, dict.fromkeys(["password1", "password2"], "un autre secret"))
    client.logout()
    client.post("/accounts/login/", {"login": captain.email, "password": "un autre secret"})
    assert client.get("/account/").status_code == 200
    assert "has been used already" in client.get(link, follow=True).text


@pytest.mark.parametrize(
    ("backend", "button"), [("smtp", ["Send me"]), ("console", ["Make a"]), ("dummy", [])]
)
def test_a_reset_is_offered_only_as_it_can_happen(client, db, settings, backend, button):
    settings.EMAIL_BACKEND = f"django.core.mail.backends.{backend}.EmailBackend"
    settings.HAS_MAIL_SERVER = backend == "smtp"
    assert re.findall("Send me|Make a", client.get("/accounts/password/reset/").text) == button


def test_an_address_is_confirmed_by_its_link(client, db):
    client.post("/accounts/signup/", SIGN_UP)
    link = re.search(r"/accounts/confirm-email/\S+", mail.outbox[0].body)[0]
    assert "gardien@example.org the address of the account “gardien”" in client.get(link).text
    client.post(link)
    assert User.objects.get().emailaddress_set.get().verified
    assert "has been used already" in client.get(link).text


def test_an_address_changes_once_the_new_one_is_confirmed(client, db):
    def confirm():
        client.post(re.search(r"/accounts/confirm-email/\S+", mail.outbox[-1].body)[0])

    client.post("/accounts/signup/", SIGN_UP)
    confirm()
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
