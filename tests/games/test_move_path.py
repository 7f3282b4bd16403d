"""The quick way to move: who may take it, what it costs, and what travels for it."""

import gzip
import re
import zlib
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from canonniers_site.core.compression import SECRET, GzipStream
from canonniers_site.live.listeners import event
from canonniers_site.live.streams import SUBSCRIPTION
from games.engine.cards import shuffled_deck
from games.engine.view import view_of
from games.models import Game
from games.services import matches
from games.views import seat_tokens
from games.views.streams import render
from tests.support.deals import stacked
from tests.support.pages import browser_of
from tests.support.tables import play, table_of


class Phone:
    def __init__(self, game, user=None):
        self.key, self.client, scope = game.key, browser_of(user), {}
        page = self.client.get(game.get_absolute_url()).text
        self.tokens = re.findall(r'id="seat" type="hidden" value="([^"]+)"', page)
        self.session = self.client.session.session_key
        self.client.get(f"{game.get_absolute_url()}stream/", **{"asgi.scope": scope})
        self.viewer = scope[SUBSCRIPTION].fragment.viewer

    def move(self, action="passe", version=0):
        form = {"seat": self.tokens[0], "action": action, "version": str(version)}
        return seat_tokens.move(self.key, self.session, form)


@pytest.fixture
def game(db, captain, rival):
    return table_of(captain, rival, deck=stacked("passe passe tir_au_but but", "arret"))


def test_a_token_makes_a_legal_move_once_and_leaves_the_rest_to_the_view(game, captain, rival):
    mover = Phone(game, captain)
    assert [Phone(game, rival).move(), mover.move("but"), mover.move(version="x")] == [False] * 3
    assert [mover.move(), mover.move()] == [True, False]
    assert (game.moves.get().action, Phone(game).tokens) == ("passe", [])


@pytest.mark.parametrize(
    "end",
    [
        lambda phone, user: phone.client.logout(),
        lambda phone, user: type(user).objects.filter(pk=user.pk).update(is_active=False),
        lambda phone, user: type(user).objects.filter(pk=user.pk).update(password="changed"),
        lambda phone, user: user.seats.update(user=None),
        lambda phone, user: setattr(phone, "session", browser_of(user).session.session_key),
        lambda phone, user: setattr(phone, "key", table_of(user, "club").key),
    ],
    ids=["sign-out", "suspension", "new password", "lost seat", "other browser", "other table"],
)
def test_a_token_stops_working_at_once(game, captain, end):
    phone = Phone(game, captain)
    end(phone, captain)
    version = Game.objects.get(key=phone.key).version
    assert not phone.move(version=version)
    assert Game.objects.get(key=phone.key).version == version


def updates_of(game, phones):
    """Plays it at random, and gives the events that each move sends to each phone."""
    rng, viewers = Random(1), {phone.viewer for phone in phones}
    while fragments := render(game.key, viewers):
        yield [event("fragment", fragments[phone.viewer]) for phone in phones]
        mover = next(each for each in phones if "data-my-turn" in fragments[each.viewer])
        page = fragments[mover.viewer]
        action = rng.choice(re.findall(r'name="action" value="([^"]+)"', page))
        assert mover.move(action, re.search(r'data-version="(\d+)"', page)[1])


@pytest.fixture
def four(captain, rival, mate, stranger):
    players = captain, rival, mate, stranger
    game = table_of(*players, deck=shuffled_deck(Random(3)))
    return game, [Phone(game, each) for each in (*players, None)]


def test_an_update_is_under_a_kilobyte_and_unpacks_to_what_was_drawn(four):
    streams = [(GzipStream(), zlib.decompressobj(31), []) for _phone in four[1]]
    for number, update in enumerate(updates_of(*four)):
        for (stream, browser, sizes), sent in zip(streams, update, strict=True):
            sizes.append(len(packed := stream.write(sent)))
            assert browser.decompress(packed) == sent
            if number % 3 == 0:
                assert browser.decompress(stream.write(event("heartbeat"))) == event("heartbeat")
    for stream, browser, sizes in streams:
        assert len(sizes) > 50
        assert sum(sizes[1:]) / len(sizes[1:]) < 700
        assert (browser.decompress(stream.close()), browser.eof) == (b"", True)


@pytest.mark.django_db(transaction=True)
def test_a_move_and_its_drawing_for_everyone_take_a_few_queries(four):
    updates = updates_of(*four)
    next(updates)
    with CaptureQueriesContext(connection) as made:
        next(updates)
    # The sign-ins and the table, to move and to draw; and the save, which SQLite splits in two.
    queries = [each for each in made if not each["sql"].startswith(("BEGIN", "COMMIT"))]
    assert len(queries) == 5 + (connection.vendor == "sqlite")


@pytest.mark.django_db(transaction=True)
def test_a_kept_match_is_always_the_one_that_its_record_gives(four):
    game, elsewhere = four[0], []
    for number, _update in enumerate(updates_of(*four)):
        shelf = matches._shelf(game.key, game.dealer)
        if number % 3 == 0:  # as if the last three moves had gone to another process
            shelf[:], elsewhere = elsewhere, shelf[:]
        game.refresh_from_db()
        kept, replayed = matches.match_of(game), game.record().replay()
        assert [view_of(kept, seat) for seat in range(4)] == [
            view_of(replayed, s) for s in range(4)
        ]
        kept.play(kept.legal[0])  # the caller's copy is its own


def test_the_size_of_an_update_does_not_tell_whether_a_name_matches_a_secret():
    def size(name, secret):
        stream, text = GzipStream(), f"<b>{name}</b>{SECRET}{secret}{SECRET}<i>{name}</i>"
        return [len(stream.write(text.encode())) for _twice in range(2)]

    one, other = "boulet_de_canon but", "tub nonac_ed_teluob"
    assert size(one, one) == size(one, other)


def test_every_card_in_hand_is_marked_secret_and_no_name_is(game, captain):
    play(game, captain, "passe")
    spans = browser_of(captain).get(game.get_absolute_url()).text.split(SECRET)
    open_text, secret = "".join(spans[::2]), "".join(spans[1::2])
    assert ("tir_au_but" in secret, 'id="seat"' in secret) == (True, True)
    assert ("tir_au_but" in open_text, "captain" in secret, "rival<" in secret) == (False,) * 3


@pytest.mark.parametrize("url", ["/", "/api/v1/openapi.json", "/static/js/live.js", "TABLE"])
def test_text_is_compressed_for_a_browser_that_asks(client, game, url):
    url = url.replace("TABLE", game.get_absolute_url())
    plain, packed = (client.get(url, headers={"Accept-Encoding": way}) for way in ("", "gzip"))
    assert (plain.get("Content-Encoding"), packed["Content-Encoding"]) == (None, "gzip")
    assert len(gzip.decompress(packed.getvalue())) == len(plain.getvalue())
