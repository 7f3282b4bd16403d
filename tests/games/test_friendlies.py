import json

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.test import Client

from games.engine.cards import Team
from games.engine.record import Record
from games.models import Game, Move, Phrase
from games.presentation.report import replay_at, report_of
from games.services import breaks, friendlies, moves, tables, tutorial
from games.services.visitors import Visitor
from games.views.friendlies import NEW_TABLES
from tests.support.deals import stacked
from tests.support.jobs import work_through
from tests.support.tables import play, play_to_the_end, table_of

PLAY_NOW = {"size": 2, "level": "beginner"}


def status(game):
    game.refresh_from_db()
    return game.status


def hosted_by(user, size=2):
    return friendlies.invite(Visitor(user).new_seat(), size, turn_seconds=30)


class TestGuests:
    def test_play_at_once_and_alone_hold_their_seat(self, client, clock):
        table = client.post("/play/computer/", PLAY_NOW, follow=True)
        assert "held-" in table.text
        assert "held-" not in Client().get(table.request["PATH_INFO"]).text

    def test_keep_their_seat_on_signing_in(self, client, clock, captain):
        url = client.post("/play/computer/", PLAY_NOW).url
        client.force_login(captain)
        assert "held-" in client.get(url).text

    def test_are_limited_by_address_even_with_new_cookies(self, clock):
        answers = [Client().post("/play/computer/", PLAY_NOW) for _ in range(NEW_TABLES.times + 1)]
        assert "30 times in 10 minutes" in answers[-1].text
        assert Game.objects.count() == NEW_TABLES.times


class TestInvitations:
    def test_people_and_bots_fill_the_table_and_then_the_dice_are_thrown(self, clock, captain):
        game = hosted_by(captain, 4)
        guest = Client()
        guest.post(f"/games/{game.key}/sit/", {"number": 1, "name": "<b>Invité"})
        friendlies.place_bot(game, Visitor(captain), 2, "club")
        assert "&lt;b&gt;Invité" in guest.get(game.get_absolute_url()).text
        assert status(game) == "waiting"
        friendlies.place_bot(game, Visitor(captain), 3, "beginner")
        assert status(game) in {"toss", "playing"}

    def test_a_taken_seat_is_refused_and_only_the_host_places_bots(self, clock, captain, rival):
        game, visitor = hosted_by(captain, 4), Visitor(rival)
        with pytest.raises(ValidationError, match="just taken"):
            friendlies.sit(game, visitor, visitor.new_seat(), 0)
        friendlies.sit(game, visitor, visitor.new_seat(), 1)
        with pytest.raises(PermissionDenied):
            friendlies.place_bot(game, visitor, 2, "club")

    def test_the_table_closes_when_its_host_leaves(self, client, clock, captain):
        game = hosted_by(captain)
        friendlies.stand(game, Visitor(captain))
        assert "closed without a result" in client.get(game.get_absolute_url(), follow=True).text

    def test_both_players_asking_for_a_rematch_meet_at_one_table(self, clock, captain, rival):
        game = table_of(captain, rival, options={"free_discard": True})
        breaks.resign(game, Visitor(rival))
        visitors = Visitor(captain), Visitor(rival)
        first, second = (friendlies.rematch(game, each, each.new_seat()) for each in visitors)
        assert (first, status(first), first.rules.free_discard) == (second, "toss", True)
        assert first.deck != game.deck
        tables.close(first)
        assert friendlies.rematch(game, visitors[0], visitors[0].new_seat()) != first

    def test_whoever_asks_for_a_rematch_is_told_that_no_link_is_needed(
        self, clock, client, captain, rival
    ):
        game = table_of(captain, rival)
        breaks.resign(game, Visitor(rival))
        client.force_login(captain)
        assert "offered a rematch" in client.post(f"/games/{game.key}/rematch/", follow=True).text


class TestBreaks:
    def test_a_pause_needs_both_sides_and_stops_the_clock(self, clock, captain, rival):
        game = table_of(captain, rival)
        breaks.ask_for_pause(game, Visitor(captain))
        assert status(game) == "playing"
        breaks.ask_for_pause(game, Visitor(rival))
        clock.run(minutes=9)
        assert (status(game), game.version) == ("paused", 0)
        clock.run(minutes=1)
        assert (status(game), game.version) == ("playing", 0)

    def test_a_refused_pause_is_forgotten(self, clock, captain, rival):
        game = table_of(captain, rival)
        breaks.ask_for_pause(game, Visitor(captain))
        breaks.play_on(game, Visitor(rival))
        breaks.ask_for_pause(game, Visitor(rival))
        assert status(game) == "playing"

    def test_a_team_resigns_together(self, clock, captain, mate, rival):
        game = table_of(captain, rival, mate, "club")
        breaks.resign(game, Visitor(captain))
        assert status(game) == "playing"
        breaks.resign(game, Visitor(mate))
        assert (status(game), game.winner) == ("over", Team.VERT)
        assert game.record().to_json()["ended"] == {"reason": "resigned", "team": "blanc"}


class TestComforts:
    def test_automatic_discards_never_lay_a_card(self, clock, captain, rival):
        game = table_of(
            captain, rival, deck=stacked("arret tir_au_but but", "passe tir_au_but but")
        )
        for user in (captain, rival):
            moves.set_auto_discard(game, Visitor(user), on=True)
        clock.settle()
        assert [move.action for move in game.moves.all()] == ["discard:sortie_de_but"]

    def test_bots_speed_up_on_request(self, clock, captain, settings):
        settings.BOT_PACE_MS = 1000
        game = table_of(captain, "club")
        moves.set_pace(game, Visitor(captain), fast=True)
        assert Game.objects.get().pace_ms == 250

    def test_a_phrase_is_read_in_each_players_language(self, client, clock, captain, rival):
        game = table_of(captain, rival)
        moves.say(game, Visitor(captain), Phrase.WELL_PLAYED)
        page = client.get(game.get_absolute_url(), headers={"Accept-Language": "fr"})
        assert "<b>captain</b> Bien joué" in page.text


def test_abandoned_tables_are_closed_and_then_cleared_away(client, clock, captain):
    unfilled, idle = hosted_by(captain), table_of(captain, "club", turn_seconds=0)
    of_guests, kept = table_of("club", "club"), table_of(captain, "club")
    play_to_the_end(kept, clock)
    for hours, left in (
        (2, {unfilled: "closed", idle: "playing", of_guests: "over", kept: "over"}),
        (24, {idle: "closed", of_guests: "over", kept: "over"}),
        (24 * 30, {kept: "over"}),
    ):
        clock.run(hours=hours)
        work_through("tidy_tables")
        assert {game: game.status for game in Game.objects.all()} == left


class TestTheGuidedMatch:
    @pytest.mark.parametrize("attempt", range(5))
    def test_follows_its_script_whatever_the_rest_of_the_deck(
        self, clock, client, captain, attempt
    ):
        game = tutorial.start(Visitor(captain).new_seat())
        while step := tutorial.next_step(game, game.record().actions):
            play(game, captain, step.action)
            clock.settle()
            game.refresh_from_db()
        script = tuple(step.action for step in tutorial.SCRIPT)
        assert game.record().actions[: len(script)] == script
        assert (len(game.deck), game.blanc_goals) == (108, 1)
        client.force_login(captain)
        assert "the lesson is over" in client.get(game.get_absolute_url()).text

    def test_is_found_again_from_the_home_page_by_its_player_alone(self, clock, client, captain):
        url = tutorial.start(Visitor(captain).new_seat()).get_absolute_url()
        assert url not in client.get("/").text
        client.force_login(captain)
        assert url in client.get("/").text

    def test_keeps_the_learner_to_the_move_being_taught(self, clock, captain):
        game = tutorial.start(Visitor(captain).new_seat())
        with pytest.raises(ValidationError, match="Lay your Shot"):
            play(game, captain, "passe boulet_de_canon")


class TestAfterwards:
    @pytest.fixture
    def game(self, clock, captain):
        game = table_of(captain, "club")
        play_to_the_end(game, clock)
        return game

    def test_the_record_replays_to_the_score(self, client, game):
        data = json.loads(client.get(f"/games/{game.key}/record.json").content)
        assert Record.from_json(data).replay().score == {team: game.goals_of(team) for team in Team}

    def test_the_report_shows_each_goal_pile(self, client, game):
        page = client.get(f"/games/{game.key}/report/").text
        assert page.count('class="card-run') == game.blanc_goals + game.vert_goals

    @pytest.mark.parametrize(("asked", "shown"), [("0", 0), ("7", 7), ("x", 0), ("9999", None)])
    def test_the_replay_opens_every_hand_at_any_move(self, client, game, asked, shown):
        replay = client.get(f"/games/{game.key}/replay/", {"move": asked}).context["table"]
        assert replay.move == (replay.last if shown is None else shown)
        assert [len(hand) for _, hand in replay.hands] == list(replay.board.view.hand_sizes)

    def test_the_replay_ends_at_the_whistle_with_the_result(self, clock):
        games = [table_of("club", "club") for _ in range(12)]
        denied = []
        for game in games:
            play_to_the_end(game, clock)
            end, report = replay_at(game, 9999), report_of(game)
            assert game.moves.get(number=end.move).by != Move.By.REFEREE
            assert end.board.view.score == {team: game.goals_of(team) for team in Team}
            assert (end.verdict, end.to_move) == (report.verdict, None)
            denied += [each for each in report.highlights if each.denied]
        assert any(replay_at(game, 9999).move < game.version - 1 for game in games)
        assert {each.denied.team is each.line.team for each in denied} == {False}

    def test_only_its_players_find_it_on_their_own_page(self, client, game, captain):
        report = f"/games/{game.key}/report/"
        assert report not in client.get("/players/captain/").text
        client.force_login(captain)
        assert report in client.get("/players/captain/").text


def test_the_print_sheets_hold_the_whole_box(client, db):
    assert client.get("/rules/print/").text.count('class="paper-card"') == 108
