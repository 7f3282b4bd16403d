from django.test import Client

from canonniers_site.accounts.models import User
from leagues.competitions.views import entries
from leagues.models import Entry
from tests.support.leagues import club_of, competition_of, drawn


def test_guessing_a_password_is_stopped_from_any_address_and_under_any_host(clock, captain):
    def sign_in(password, address):
        data = {"login": "captain", "password": password}
        return Client(headers={"Host": f"localhost:{8000 + address}"}).post(
            "/accounts/login/", data, REMOTE_ADDR=f"192.0.2.{address}"
        )

    for address in range(5):
        sign_in("a guess", address)
    assert "Too many failed login attempts" in sign_in("a long password", 9).text


def test_one_address_signs_up_twenty_people_a_minute_and_is_then_told_to_wait(clock):
    for number in range(21):
        data = {
            "username": f"p{number}",
            "email": f"{number}@example.org",
            "password1": "deux buts à un",
        }
        page = Client().post("/accounts/signup/", data)
    assert (User.objects.count(), page.status_code) == (20, 429)
    assert "wait a minute" in page.text


def test_messages_are_limited_for_a_while(client, clock, organiser, captain):
    fixture = drawn(organiser, club_of(captain, "A"), "B").fixtures.get()
    client.force_login(captain)

    def post():
        url = f"{fixture.get_absolute_url()}messages/new/"
        return client.post(url, {"text": "Hello"}, follow=True)

    pages = [post() for _ in range(21)]
    assert "20 times in 10 minutes" in pages[-1].text
    clock.outage(minutes=10)
    post()
    assert fixture.messages.count() == 21


def test_invitations_are_limited(client, clock, organiser, captain, monkeypatch):
    monkeypatch.setattr(entries, "INVITATIONS", entries.INVITATIONS._replace(times=2))
    url = f"{competition_of(organiser).get_absolute_url()}teams/invite/"
    client.force_login(organiser)
    for name in "ABC":
        client.post(url, {"club": club_of(captain, name).slug})
    assert Entry.objects.count() == 2
