import re

import pytest
from django.test import Client

from games.models import Game


@pytest.fixture
def table(clock, client):
    return client.post("/play/together/", {"name": "Odile", "rival": "Marc"}).url


def cards_shown(client, table):
    return len(re.findall(r'class="held[ "]', client.get(table).text))


def play_a_turn(client, table):
    game = Game.objects.get()
    seat = game.record().replay().seat
    while (match := game.record().replay()).seat == seat:
        client.post(f"{table}move/", {"action": match.legal[0], "version": game.version})
        game.refresh_from_db()


def test_a_hand_is_shown_only_once_its_player_has_taken_the_device(client, table):
    for _turn in range(4):
        match = Game.objects.get().record().replay()
        page = client.get(table).text
        assert f"Pass the device to {['Odile', 'Marc'][match.seat]}" in page
        assert (cards_shown(client, table), 'id="read-hand"' in page) == (0, False)
        client.post(f"{table}move/", {"action": match.legal[0], "version": len(match.actions)})
        assert Game.objects.get().version == len(match.actions)
        client.post(f"{table}device/")
        assert cards_shown(client, table) == len(match.hands[match.seat])
        play_a_turn(client, table)


def test_another_device_can_only_watch(table):
    other = Client()
    assert other.post(f"{table}device/").status_code == 403
    assert cards_shown(other, table) == 0


def test_no_clock_runs_while_the_device_lies_on_the_table(client, table, clock):
    clock.run(hours=3)
    assert (Game.objects.get().version, Game.objects.get().status) == (0, "playing")


def test_a_rematch_stays_on_the_device_with_the_same_names(client, table):
    client.post(f"{table}device/")
    client.post(f"{table}resign/")
    again = client.post(f"{table}rematch/").url
    assert "Pass the device" in client.get(again).text
    assert [seat.name for seat in Game.objects.get(status="playing").seats.all()] == [
        "Odile",
        "Marc",
    ]
