"""What each person at a table is shown and told."""

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from games.engine.cards import Team
from games.models import Seat
from games.models.quick_queries import find_table
from games.presentation.table import GameSnapshot
from games.services import breaks, clocks, friendlies, tables
from games.services.visitors import Visitor
from tests.support.pages import browser_of
from tests.support.tables import table_of

pytestmark = pytest.mark.usefixtures("clock")

HTMX = {"HX-Request": "true"}


def shown(game, user):
    game.refresh_from_db()
    return GameSnapshot(*find_table(game.key)).page_for(Visitor(user), "en")


def at_the_toss(*seats):
    game = tables.open_table(seats, kind="friendly", turn_seconds=30)
    tables.await_the_choice(game)
    return game


def test_adjourning_during_the_toss_shows_no_hand_and_keeps_the_choice(captain, rival):
    game = at_the_toss(Seat(user=captain), Seat(user=rival))
    breaks.adjourn(game)
    assert not shown(game, captain).view.hand
    breaks.resume(game)
    assert (shown(game, captain).status, shown(game, captain).my_turn) == ("toss", True)


def test_guests_and_robots_keep_their_numbers_after_the_dice(captain):
    game = at_the_toss(
        Seat(user=captain, name="captain"), Seat(guest="g"), Seat(bot="club"), Seat(bot="club")
    )
    tables.choose_sides(game, Visitor(captain), Team.VERT, [3])
    assert list(map(str, game.seats.all())) == ["Player 2", "captain", "Robot 3", "Robot 4"]


def test_a_guest_cannot_pass_for_an_account():
    assert str(Visitor(guest="g").new_seat("captain")) == "captain (guest)"


def test_each_viewer_reads_the_teams_names_in_their_own_language(captain, rival):
    snapshot, names = GameSnapshot(*find_table(table_of(captain, rival).key)), []
    for language in ("en", "fr"):
        with translation.override(language):
            names.append(snapshot.page_for(Visitor(), language).board.sides[0].name)
    assert names[0] != names[1]


def test_a_request_to_resign_is_seen_during_a_pause(captain, mate):
    game = table_of(captain, "club", mate, "club")
    breaks.ask_for_pause(game, Visitor(captain))
    breaks.resign(game, Visitor(captain))
    assert (shown(game, mate).status, str(shown(game, mate).request)) == ("paused", "captain")


def test_a_resigned_match_is_listed_as_one(captain, rival):
    breaks.resign(table_of(captain, rival), Visitor(captain))
    for url in ("/play/", "/players/rival/"):
        assert "Resigned: captain" in browser_of(rival).get(url).text


def test_saying_something_is_acknowledged(captain, rival):
    url, client = f"{table_of(captain, rival).get_absolute_url()}say/", browser_of(captain)
    answers = [client.post(url, {"phrase": "hello"}, headers=HTMX)["HX-Trigger"] for _ in range(2)]
    assert ("You said: Hello!" in answers[0], "Wait a moment" in answers[1]) == (True, True)


def test_freeing_a_seat_is_said_to_the_host_and_to_whoever_sat_there(captain, mate):
    game = friendlies.invite(Visitor(captain).new_seat(), 4, turn_seconds=30)
    friendlies.sit(game, Visitor(mate), Visitor(mate).new_seat(), 1)
    url = game.get_absolute_url()
    assert "free again" in browser_of(captain).post(f"{url}bot/", {"number": 1}, follow=True).text
    assert "freed your seat" in browser_of(mate).get(url, headers=HTMX | {"X-Seated": "true"}).text


def test_the_table_leads_to_the_other_language_and_to_signing_in(captain, rival):
    url = table_of(captain, rival).get_absolute_url()
    page = browser_of().get(url).text
    assert ('value="fr"' in page, f"/accounts/login/?next={url}" in page) == (True, True)


def test_the_expert_is_asked_again_after_a_quick_pause(captain, clock, monkeypatch):
    asked = []
    monkeypatch.setattr(clocks, "run_soon", lambda *job: asked.append(job))
    monkeypatch.setattr(clocks, "_needs_thought", lambda in_play: True)
    game = table_of("expert", captain)
    for _ in range(2):
        clocks.advance(game.pk, game.version)
        breaks.ask_for_pause(game, Visitor(captain))
        clock.traveller.shift(1)
        breaks.end_pause(game, Visitor(captain))
    assert len(asked) == 2


class TestARematch:
    @pytest.fixture
    def game(self, captain, mate, rival):
        game = table_of(captain, rival, mate, "club")
        breaks.resign(game, Visitor(rival))
        return game

    def ask(self, game, user):
        return friendlies.rematch(game, Visitor(user), Visitor(user).new_seat())

    def test_it_is_offered_on_the_report(self, game, captain, rival):
        self.ask(game, captain)
        page = browser_of(rival).get(f"{game.get_absolute_url()}report/", headers=HTMX)
        assert "Join the rematch" in page.text

    def test_whoever_lost_their_seat_takes_a_free_one_or_is_told(self, game, captain, mate, rival):
        rematch = self.ask(game, captain)
        friendlies.place_bot(rematch, Visitor(captain), 1, "club")
        assert self.ask(game, rival).seats.get(user=rival).number == 2
        with pytest.raises(ValidationError, match="has begun without you"):
            self.ask(game, mate)
