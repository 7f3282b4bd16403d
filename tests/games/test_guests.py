import pytest
from django.test import Client

from games.engine.cards import Team
from games.engine.events import Stoppage
from games.models import Game, Seat
from games.services import breaks
from tests.support.pages import browser_of
from tests.support.routes import SIGN_UP

QUESTION = 'id="keep-matches"'


@pytest.fixture
def device(clock):
    """A guest has finished one match on it, and is in the middle of another."""
    client = Client()
    for _ in range(2):
        client.post("/play/computer/", {"size": 2, "level": "club"})
    breaks.give_up(Game.objects.earliest("pk"), Stoppage.RESIGNED, Team.BLANC)
    return client


def sign_in(device, user):
    return device.post(
        "/accounts/login/", {"login": user.username, "password": "a long password"}, follow=True
    )


def is_seated(browser):
    return "data-seated" in browser.get(Game.objects.latest("pk").get_absolute_url()).text


def test_signing_in_asks_and_yes_brings_the_seats_to_any_device(device, captain):
    assert "A guest has 2 matches" in sign_in(device, captain).text
    assert not is_seated(browser_of(captain))
    device.post("/play/keep/", {"keep": "1"})
    assert is_seated(browser_of(captain))
    assert [(each.name, each.guest) for each in captain.seats.all()] == [("captain", "")] * 2
    assert QUESTION not in device.get("/").text
    assert "/report/" in device.get("/players/captain/").text


def test_signing_up_asks_too(device):
    assert QUESTION in device.post("/accounts/signup/", SIGN_UP, follow=True).text


def test_after_a_no_the_guest_plays_on_and_the_account_gets_nothing(device, captain):
    sign_in(device, captain)
    device.post("/play/keep/", {"keep": "0"})
    assert (QUESTION in device.get("/").text, is_seated(device)) == (False, True)
    assert not captain.seats.exists()


def test_nobody_ends_up_with_two_seats_at_a_table(device, captain):
    Seat.objects.filter(game=Game.objects.latest("pk")).exclude(bot="").update(user=captain, bot="")
    assert "A guest has 1 match " in sign_in(device, captain).text
    device.post("/play/keep/", {"keep": "1"})
    assert (captain.seats.count(), Seat.objects.exclude(guest="").count()) == (2, 1)
