"""The clock stands at 13:00 in Paris, on Monday 1 March 2027."""

import re
from datetime import timedelta
from random import Random

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import timezone

from canonniers_site.accounts.models import User
from canonniers_site.notifications.models import Notice
from games.engine.cards import Card
from games.models import Game, Move
from games.services import breaks, moves, outages, over_days, tidying
from games.services.visitors import Visitor
from tests.support.over_days import (
    awaited,
    banks,
    look_at,
    match_over_days,
    play_a_move,
    play_a_turn,
    play_until_it_waits_for,
)
from tests.support.pages import browser_of
from tests.support.tables import play, play_to_the_end

HOUR = timedelta(hours=1)
A_WEEKS_BANK = (7 * 14 * HOUR - HOUR / 2) / 2


@pytest.fixture
def game(clock, captain, rival):
    return match_over_days(clock, captain, rival)


def must_discard(game):
    game.refresh_from_db()
    return all(action.startswith("discard") for action in game.record().replay().legal)


def play_until_a_discard(clock, game):
    while not must_discard(game):
        play_a_move(clock, game)
    return awaited(game)


class TestBanks:
    def test_only_the_awaited_sides_bank_runs_and_not_at_night(self, clock, game):
        team = awaited(game).team
        clock.run(hours=20)  # to 9:00
        assert banks(game) == {team: A_WEEKS_BANK - 10 * HOUR, team.rival: A_WEEKS_BANK}

    def test_it_does_not_run_in_a_night_on_the_other_side_of_the_world(self, clock, captain, rival):
        User.objects.filter(pk=rival.pk).update(time_zone="America/Montreal")
        game = match_over_days(clock, captain, rival)
        before = banks(game)
        clock.run(hours=1)  # to 8:00 there
        assert banks(game) == before

    def test_a_side_that_never_moved_forfeits(self, clock, game):
        absent = awaited(game)
        clock.run(days=7)
        game.refresh_from_db()
        assert (game.stoppage, game.winner) == ("walked_out", absent.team.rival)
        assert set(Notice.objects.values_list("code", flat=True)) == {"friendly_over"}

    def test_with_an_empty_bank_the_robot_plays_and_keeps_the_seat(
        self, clock, game, captain, rival
    ):
        for user in (captain, rival, captain):
            play_until_it_waits_for(clock, game, user)
        clock.run_until(game.due_at)
        page = browser_of(captain).get(game.get_absolute_url()).text
        assert ("time has run out" in page, "come-back" in page) == (True, False)
        moves.come_back(game, Visitor(captain))
        assert game.seats.get(user=captain).has_stand_in
        assert captain.notices.get().code == "bank_empty"
        play_to_the_end(game, clock)
        assert (game.stoppage, game.moves.filter(by=Move.By.STAND_IN).exists()) == ("", True)

    def test_its_player_cannot_slip_a_move_in_before_the_robots(self, game):
        seat = awaited(game)
        game.seats.filter(pk=seat.pk).update(missed_turns=3)
        with pytest.raises(ValidationError, match="run out"):
            play(game, seat.user, game.record().replay().legal[0])

    @pytest.mark.parametrize(("down", "of_daytime"), [(2, 2), (20, 10), (24 * 7, 14 * 7)])
    def test_an_outage_gives_back_its_own_length_and_no_more(self, clock, game, down, of_daytime):
        clock.run(hours=1)
        before, team = banks(game), awaited(game).team
        clock.outage(hours=down)
        assert banks(game)[team] == max(before[team] - of_daytime * HOUR, timedelta())
        outages.note_serving()
        outages.note_sweep()
        clock.settle()
        assert banks(game) == before
        clock.run_until(game.due_at - timedelta(seconds=1))
        assert banks(game)[team] == timedelta(seconds=1)

    def test_a_move_made_before_an_outage_is_noticed_does_not_pay_for_it(self, clock, game):
        clock.outage(hours=3)
        play(game, awaited(game).user, game.record().replay().legal[0])
        clock.settle()
        assert set(banks(game).values()) == {A_WEEKS_BANK}

    def test_more_time_is_shared_equally(self, clock, game):
        ends_by = timezone.now() + timedelta(days=7)
        clock.run(hours=3)
        before = banks(game)
        over_days.end_by(game, ends_by + timedelta(days=2))
        assert banks(game) == {team: bank + 14 * HOUR for team, bank in before.items()}

    def test_it_has_no_pauses_and_is_not_tidied_away(self, clock, game, captain):
        with pytest.raises(ValidationError):
            breaks.ask_for_pause(game, Visitor(captain))
        clock.run(days=2)
        tidying.tidy_up()
        assert awaited(game)


ZONES = ["Europe/Paris"] * 3 + ["America/Montreal", "Pacific/Noumea", "Pacific/Tahiti"]


@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(n, marks=pytest.mark.thorough) for n in range(6, 16))]
)
def test_a_match_ends_by_its_deadline_whatever_its_players_do(clock, settings, seed):
    rng = Random(seed)
    settings.BOT_PACE_MS = 1100
    clock.run(days=rng.choice([0, 24, 240]), minutes=rng.randrange(24 * 60))  # summer time too
    people = [
        User.objects.create(username=f"player{n}", time_zone=rng.choice(ZONES))
        for n in range(rng.choice([2, 2, 4, 6]))
    ]
    players = [each if n == 0 or rng.random() < 0.85 else "club" for n, each in enumerate(people)]
    days = rng.choice([1, 3, 7, 14])
    deadline = timezone.now() + timedelta(days=days)
    game = match_over_days(clock, *players, days=days)
    for seat in game.seats.filter(bot=""):
        moves.set_auto_discard(game, Visitor(seat.user), on=rng.random() < 0.7)
    while not game.has_ended:
        seat = awaited(game)
        left = game.due_at - timezone.now()
        # Once each has moved, they use all their time, to the last instant or beyond it.
        share = rng.choice([0, 0.1, 0.5, 0.999, 1]) if seat and seat.last_move else 0.01
        clock.run_until(timezone.now() + left * share if seat else game.due_at)
        if seat and share < 1 and awaited(game) == seat:
            play_a_move(clock, game)
        game.refresh_from_db()
    assert (game.status, game.stoppage) == (Game.Status.OVER, "")
    assert game.finished_at <= deadline
    assert not Notice.objects.filter(kind="turn").exists()


class TestDiscards:
    def test_someone_who_is_away_is_needed_only_to_lay(self, clock, game):
        while not game.has_ended:
            assert not must_discard(game)
            play_a_turn(clock, game)
        assert game.moves.filter(by=Move.By.AUTOMATIC).count() > 10

    def test_someone_who_is_there_chooses_and_rivals_see_no_sign_of_it(
        self, clock, game, captain, rival
    ):
        browsers = {user: browser_of(user) for user in (captain, rival)}
        for browser in browsers.values():
            look_at(browser, game.get_absolute_url())
        seat, version = play_until_a_discard(clock, game), game.version
        pages = {user: each.get(game.get_absolute_url()).text for user, each in browsers.items()}
        assert [user for user, page in pages.items() if 'id="clock"' in page] == [seat.user]
        assert not Notice.objects.exists()
        clock.run(seconds=45)
        assert game.moves.get(number=version + 1).by == Move.By.AUTOMATIC

    def test_it_can_be_turned_off(self, clock, game, captain, rival):
        for user in (captain, rival):
            browser_of(user).post(f"{game.get_absolute_url()}auto-discard/", {"on": "0"})
        seat = play_until_a_discard(clock, game)
        clock.run(hours=1)
        assert (awaited(game), must_discard(game)) == (seat, True)
        assert seat.user.notices.get().code == "your_turn"

    def test_a_marked_card_is_never_discarded_by_the_server(self, clock, game, captain):
        kept = [Card.CORNER, Card.HORS_JEU, Card.TOUCHE, Card.PASSE, Card.SORTIE_DE_BUT]
        for seat in game.seats.all():
            browser = browser_of(seat.user)
            for card in kept:
                browser.post(f"{game.get_absolute_url()}keep/", {"card": card, "on": "true"})
        version = Game.objects.get().version
        play_to_the_end(game, clock)
        automatic = game.moves.filter(by=Move.By.AUTOMATIC, number__gt=version)
        discarded = {move.action.removeprefix("discard:") for move in automatic}
        assert discarded
        assert not discarded & set(kept)


class TestComingBack:
    def test_the_table_tells_what_happened_since_their_last_turn(self, clock, game, captain, rival):
        for user in (captain, rival, captain):
            play_until_it_waits_for(clock, game, user)
        since = game.seats.get(user=captain).last_move
        page = browser_of(captain).get(game.get_absolute_url()).text
        recap = re.search(r'<dialog id="recap".*</dialog>', page, re.S)[0]
        events = [each for each in game.record().replay().events if each.move > since]
        assert since > 0
        assert recap.count("<li") == len(events) > 0
        assert "recap" not in Client().get(game.get_absolute_url()).text

    def test_waiting_matches_are_listed_and_one_leads_to_the_next(
        self, clock, game, captain, rival
    ):
        other = match_over_days(clock, captain, "club", days=14)
        play_until_it_waits_for(clock, game, captain)
        browser = browser_of(captain)
        for path in ("/", "/clubs/", "/play/"):
            listed = re.search(r'id="your-turn".*?</(nav|section)>', browser.get(path).text, re.S)[
                0
            ]
            assert re.findall(r"/games/(\w+)/", listed) == [game.key, other.key]
        assert "your-turn" not in browser_of(rival).get("/").text
        assert "next-match" not in browser.get(game.get_absolute_url()).text
        play_until_it_waits_for(clock, game, rival)
        assert 'href="/play/next/"' in browser.get(game.get_absolute_url()).text
        assert browser.get("/play/next/").url == other.get_absolute_url()

    def test_a_match_has_one_notice_which_follows_the_turn(self, clock, game):
        for _ in range(4):
            assert Notice.objects.get().user == awaited(game).user
            play_a_turn(clock, game)


def test_a_friendly_over_days_waits_for_its_guest_and_starts_without_a_toss(clock, captain):
    asked = {"size": 2, "turn_seconds": "3d"}
    url = browser_of(captain).post("/play/friends/", asked).url
    clock.run(days=2)
    tidying.tidy_up()
    guest = Client()
    guest.cookies["time_zone"] = "Indian/Reunion"
    guest.post(f"{url}sit/", {"number": 1, "name": "Odile"})
    game = Game.objects.get()
    assert (game.status, game.length) == (Game.Status.PLAYING, timedelta(days=3))
    assert set(banks(game).values()) == {(3 * 11 * HOUR - HOUR / 2) / 2}
