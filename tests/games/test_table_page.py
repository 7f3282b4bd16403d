import json
import re
from random import Random

import pytest
from django.test import Client

from canonniers_site.live.streams import SUBSCRIPTION
from games.engine.cards import shuffled_deck
from games.models import Game
from games.services.visitors import Visitor
from games.views.streams import Viewer, render
from tests.support.deals import stacked
from tests.support.tables import play, table_of

HTMX = {"HX-Request": "true"}


def held(response):
    return re.findall(r'id="held-(\w+)-\d"', response.text)


@pytest.fixture
def game(clock, captain, rival):
    return table_of(captain, rival, deck=stacked("passe passe tir_au_but but", "arret"))


def test_one_address_serves_the_page_and_its_fragment(client, game):
    assert "<html" in client.get(game.get_absolute_url()).text
    assert "<html" not in client.get(game.get_absolute_url(), headers=HTMX).text


def test_playable_cards_are_marked_and_the_others_say_why(client, game, captain):
    client.force_login(captain)
    page = client.get(game.get_absolute_url()).text
    assert re.findall(r'name="action" value="(\w+)"', page) == ["passe", "passe"]
    assert page.count('data-why="Only a Pass can kick off."') == 7


def test_a_stale_tab_is_shown_the_current_position(client, game, captain):
    client.force_login(captain)
    move = {"action": "passe", "version": 0}
    answers = [client.post(f"/games/{game.key}/move/", move, headers=HTMX) for _ in range(2)]
    assert all('data-version="1"' in answer.text for answer in answers)
    assert game.moves.count() == 1


def test_a_refusal_reaches_the_player_in_their_language(client, game, captain):
    client.force_login(captain)
    french = HTMX | {"Accept-Language": "fr"}
    answer = client.post(
        f"/games/{game.key}/move/", {"action": "but", "version": 0}, headers=french
    )
    assert "coup d’envoi" in json.loads(answer["HX-Trigger"])["notice"]["text"]


def test_another_device_finds_the_same_seat_hand_and_turn(game, captain):
    play(game, captain, "passe")
    pages = []
    for device in (Client(), Client()):
        device.force_login(captain)
        pages.append(device.get(game.get_absolute_url()))
    assert (
        held(pages[0]) == held(pages[1]) == ["passe", "tir_au_but", "but", *["sortie_de_but"] * 5]
    )
    assert "data-my-turn" in pages[1].text


@pytest.mark.parametrize("seat", [None, 1, 2], ids=["spectator", "rival", "partner"])
def test_not_a_byte_depends_on_cards_hidden_from_the_viewer(
    client, clock, captain, rival, mate, seat
):
    deck = shuffled_deck(Random(3))
    game = table_of(captain, rival, mate, "club", deck=deck)
    if seat:
        client.force_login(game.seats.get(number=seat).user)

    def everything_sent():
        url = game.get_absolute_url()
        answers = [client.get(url), client.get(url, headers=HTMX), client.get(f"{url}stream/")]
        answers += [client.get(f"{url}{page}") for page in ("record.json", "replay/", "report/")]
        return [re.sub(r"\w{64}", "csrf token", each.text) for each in answers]

    before = everything_sent()
    own = range(seat - 1, 32, 4) if seat else ()
    hidden = [index for index in range(len(deck)) if index not in own]
    for index, card in zip(
        hidden, Random(4).sample([deck[i] for i in hidden], len(hidden)), strict=True
    ):
        deck[index] = card
    Game.objects.update(deck=deck)
    assert everything_sent() == before
    assert ("held-" in before[0]) == bool(seat)


def test_a_stream_brings_each_viewer_what_their_own_request_would(client, clock, captain, rival):
    game = table_of(captain, rival)
    viewers = {user: Viewer(Visitor(user), "fr") for user in (None, captain, rival)}
    fragments = render(game.key, set(viewers.values()))
    assert len(set(fragments.values())) == 3
    for user, viewer in viewers.items():
        if user:
            client.force_login(user)
        asked = client.get(game.get_absolute_url(), headers=HTMX | {"Accept-Language": "fr"})
        assert fragments[viewer].strip() == asked.text.strip()


def test_a_stream_is_painted_for_the_person_who_opened_it(client, clock, captain, rival, stranger):
    game = table_of(captain, rival)
    for user, painted_for in ((rival, rival), (stranger, None)):
        client.force_login(user)
        scope = {}
        client.get(f"{game.get_absolute_url()}stream/", **{"asgi.scope": scope})
        assert scope[SUBSCRIPTION].fragment.viewer.visitor.user == painted_for


@pytest.mark.parametrize(
    "end",
    [
        lambda client, user: client.logout(),
        lambda client, user: type(user).objects.filter(pk=user.pk).update(is_active=False),
        lambda client, user: type(user).objects.filter(pk=user.pk).update(password="changed"),
        lambda client, user: user.seats.update(user=None),
        lambda client, user: user.delete(),
    ],
    ids=["sign-out", "suspension", "new password", "lost seat", "deleted account"],
)
def test_an_open_stream_brings_no_hand_once_its_viewer_has_no_right_to_it(
    client, clock, captain, rival, end
):
    game, scope = table_of(captain, rival), {}
    client.force_login(rival)
    client.get(f"{game.get_absolute_url()}stream/", **{"asgi.scope": scope})
    viewer = scope[SUBSCRIPTION].fragment.viewer
    assert "held-" in render(game.key, {viewer})[viewer]
    end(client, rival)
    assert "held-" not in render(game.key, {viewer}).get(viewer, "")
