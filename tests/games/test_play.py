from datetime import timedelta
from random import SystemRandom

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone

from games.engine.cards import Team
from games.models import Game, Move, Seat
from games.services import clocks, moves, outages, tables
from games.services.game_in_play import StaleError
from games.services.visitors import Visitor
from games.signals import game_finished
from tests.support.deals import stacked
from tests.support.races import at_once
from tests.support.tables import play, play_to_the_end, table_of

ATTACKERS = "passe passe tir_au_but but"
DEFENDERS = "interception passe tir_au_but but arret"


@pytest.fixture
def game(clock, captain, rival):
    return table_of(captain, rival, deck=stacked(ATTACKERS, DEFENDERS))


def actions(game):
    return list(game.moves.values_list("action", flat=True))


def seconds_left(game):
    game.refresh_from_db()
    return (game.due_at - timezone.now()).total_seconds()


class TestMoves:
    def test_live_decks_come_from_the_systems_secure_source(self, db):
        assert isinstance(tables.secure_random, SystemRandom)
        assert table_of("club", "club").deck != table_of("club", "club").deck

    def test_only_a_seated_player_moves_and_only_on_turn(self, game, rival, stranger):
        with pytest.raises(PermissionDenied):
            play(game, stranger, "passe")
        with pytest.raises(ValidationError, match="not your turn"):
            play(game, rival, "passe")

    def test_an_illegal_move_is_refused_in_plain_words(self, game, captain):
        with pytest.raises(ValidationError, match="Only a Pass can kick off"):
            play(game, captain, "but")
        assert actions(game) == []

    def test_a_move_sent_twice_is_played_once(self, game, captain):
        second_tab = Game.objects.get()
        play(game, captain, "passe")
        for copy in (game, second_tab):
            with pytest.raises(StaleError):
                moves.play(copy, Visitor(captain), "passe", 0)
        assert actions(game) == ["passe"]

    @pytest.mark.django_db(transaction=True)
    def test_racing_copies_of_a_move_are_played_once(self, captain, rival):
        table_of(captain, rival, deck=stacked(ATTACKERS, DEFENDERS))
        errors = at_once(
            *[lambda: moves.play(Game.objects.get(), Visitor(captain), "passe", 0)] * 4
        )
        assert sorted(type(error).__name__ for error in errors) == ["NoneType", *["StaleError"] * 3]
        assert Move.objects.count() == 1

    def test_a_turn_with_nothing_more_to_lay_closes_by_itself(self, game, captain):
        play(game, captain, "passe tir_au_but")
        assert actions(game) == ["passe", "tir_au_but", "end"]

    def test_the_last_goal_card_ends_the_match_at_once(self, clock, captain, rival):
        game = table_of(captain, rival, deck=stacked("passe coup_de_chance but", "passe"))
        play(game, captain, "passe coup_de_chance but")
        assert (game.status, game.blanc_goals) == (Game.Status.OVER, 1)
        assert game.record().replay().over

    @pytest.mark.parametrize("size", [2, 4, 6])
    def test_a_finished_game_replays_to_its_score_and_says_so_once(self, clock, captain, size):
        heard = []

        def listener(game, **kwargs):
            heard.append(game.pk)

        game_finished.connect(listener)
        game = table_of(captain, *["club"] * (size - 1))
        play_to_the_end(game, clock)
        clocks.advance(game.pk, game.version)
        assert game.record().replay().score == {team: game.goals_of(team) for team in Team}
        assert heard == [game.pk]


class TestClocks:
    def test_a_turn_is_played_for_whoever_runs_out_of_time(self, game, clock):
        clock.run(seconds=29)
        assert actions(game) == []
        clock.run(seconds=1)
        assert (actions(game)[0], actions(game)[-1]) == ("passe", "end")
        assert seconds_left(game) == 30

    def test_the_clock_covers_the_whole_turn_but_leaves_time_to_finish(self, game, clock, captain):
        clock.run(seconds=5)
        play(game, captain, "passe")
        assert seconds_left(game) == 25
        clock.run(seconds=24)
        play(game, captain, "passe")
        assert seconds_left(game) == 10

    def test_changing_a_setting_wins_no_time(self, game, clock, captain):
        clock.run(seconds=28)
        moves.set_auto_discard(game, Visitor(captain), on=True)
        assert seconds_left(game) == 2

    def test_automatic_discards_cannot_be_used_to_restart_the_clock(self, clock, captain, rival):
        game = table_of(captain, rival, deck=stacked("tir_au_but but", DEFENDERS), pace_ms=1000)
        for on in (True, False):
            moves.set_auto_discard(game, Visitor(captain), on=on)
        assert actions(game) == ["discard:sortie_de_but"]

    def test_with_no_clock_only_a_lone_player_is_waited_for_without_end(
        self, clock, captain, rival
    ):
        alone, together = (table_of(captain, each, turn_seconds=0) for each in ("club", rival))
        clock.run(minutes=5)
        assert (bool(actions(alone)), bool(actions(together))) == (False, True)

    def test_an_outage_costs_no_turn_even_to_an_overdue_task(self, clock, captain, rival):
        game = table_of(captain, rival, turn_seconds=60)
        clock.run(seconds=20)
        clock.outage(minutes=3)
        clocks.advance(game.pk, 0)
        clock.settle()
        assert (actions(game), seconds_left(game)) == ([], 60)

    def test_no_turn_is_lost_while_the_sweep_runs_but_no_page_is_served(
        self, clock, captain, rival
    ):
        game = table_of(captain, rival, turn_seconds=10)
        for _ in range(20):
            clock.outage(seconds=1)
            outages.note_sweep()
            clocks.advance(game.pk, 0)
        clock.settle()
        assert (actions(game), seconds_left(game)) == ([], 10)

    def test_even_a_quick_restart_gives_a_new_clock(self, clock, captain, rival):
        game = table_of(captain, rival, turn_seconds=10)
        clock.run(seconds=9)
        clock.outage(seconds=0.5)
        started = timezone.now()
        while not outages.note_serving(silent_since=started):
            clock.outage(seconds=1)
            outages.note_sweep()
            clocks.advance(game.pk, 0)
        assert (actions(game), seconds_left(game)) == ([], 10)

    def test_a_web_process_that_joins_others_restarts_no_clock(self, clock, captain, rival):
        game = table_of(captain, rival, turn_seconds=10)
        clock.run(seconds=4)
        clock.outage(seconds=0.5)
        started = timezone.now()
        assert not outages.note_serving(silent_since=started)
        clock.run(seconds=0.5)
        assert outages.note_serving(silent_since=started)
        assert seconds_left(game) == 5

    def test_a_turn_that_is_running_out_is_announced_again(
        self, clock, captain, rival, monkeypatch
    ):
        game, calls = table_of(captain, rival, turn_seconds=60), []
        monkeypatch.setattr(
            clocks,
            "announce",
            lambda *told: calls.extend((each, seconds_left(game)) for each in told),
        )
        for _ in range(59):
            clock.run(seconds=1)
            clocks.give_last_calls()
        assert calls == [(game.channel, left) for left in (10, 9, 8)]

    def test_one_missed_turn_is_no_walk_out_however_long_the_clock(self, clock, captain, rival):
        game = table_of(captain, rival, turn_seconds=600, walk_outs=True)
        clock.run(minutes=20)
        game.refresh_from_db()
        assert (game.status, [seat.missed_turns for seat in game.seats.all()]) == (
            "playing",
            [1, 1],
        )

    def test_a_bot_moves_at_its_pace_and_a_repeated_task_does_nothing(self, clock):
        game = table_of("club", "club", pace_ms=1000)
        clocks.advance(game.pk, 0)
        assert actions(game) == []
        clock.skip_to(game.due_at)
        clocks.advance(game.pk, 0)
        made = actions(game)
        clock.skip_to(game.due_at + timedelta(seconds=5))
        clocks.advance(game.pk, 0)
        assert made == actions(game) != []

    def test_the_sweep_finds_a_countdown_that_was_lost(self, clock):
        game = table_of("club", "club", pace_ms=1000)
        clock.skip_to(game.due_at)
        assert clocks.overdue() == []
        clock.skip_to(game.due_at + timedelta(seconds=1))
        assert clocks.overdue() == [(game.pk, 0)]

    def test_a_stand_in_plays_after_three_misses_until_the_player_is_back(self, clock, captain):
        game = table_of(captain, "club", pace_ms=1000)
        while not game.seats.get(user=captain).has_stand_in:
            clock.run(seconds=1)
        assert game.seats.get(user=captain).missed_turns == 3
        clock.run(seconds=15)
        assert game.seats.get(user=captain).missed_turns == 3
        moves.come_back(game, Visitor(captain))
        clock.run(seconds=25)
        game.refresh_from_db()
        assert game.on_clock

    def test_the_others_play_on_when_someone_never_returns(self, clock, captain):
        game = table_of(captain, "club")
        clock.run(minutes=5)
        game.refresh_from_db()
        assert game.status == Game.Status.OVER


class TestTheToss:
    @pytest.fixture
    def game(self, clock, captain, mate, rival, stranger):
        seats = [Seat(user=user) for user in (captain, rival, mate, stranger)]
        game = tables.open_table(seats, kind=Game.Kind.FRIENDLY, turn_seconds=30)
        tables.throw_dice(game)
        return game

    def test_the_winner_picks_a_mate_and_a_colour_and_kicks_off(self, game):
        winner = game.seats.get(number=game.dealer)
        neighbour = game.seats.get(number=(game.dealer + 1) % 4)
        tables.choose_sides(game, Visitor(winner.user), Team.VERT, [neighbour.number])
        game.refresh_from_db()
        assert {seat for seat in game.seats.all() if seat.team is Team.VERT} == {winner, neighbour}
        assert game.seats.get(number=game.record().replay().seat) == winner

    def test_the_teams_must_be_even(self, game):
        winner = Visitor(game.seats.get(number=game.dealer).user)
        with pytest.raises(ValidationError, match="Each team needs 2"):
            tables.choose_sides(game, winner, Team.VERT, [])

    def test_nobody_else_chooses(self, game):
        loser = Visitor(game.seats.exclude(number=game.dealer).first().user)
        with pytest.raises(PermissionDenied):
            tables.choose_sides(game, loser, Team.VERT, [game.dealer])

    def test_the_match_starts_without_a_choice(self, game, clock):
        clock.run(seconds=tables.SECONDS_TO_CHOOSE)
        assert seconds_left(game) == 30
