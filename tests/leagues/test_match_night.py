import re
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.urls import reverse
from django.utils import timezone

from games.engine.cards import Team
from games.models import Game, Seat
from games.presentation.report import report_of
from games.services import breaks, tables
from games.services.visitors import Visitor
from leagues.models import GoalPile, LogLine, Member, Side
from leagues.services import corrections, line_ups, lobby, negotiation, rosters, scheduling
from tests.support.leagues import club_of, drawn, fresh, points, rows
from tests.support.match_night import arrive, kicked_off, wait
from tests.support.tables import play_to_the_end


def seated():
    return sorted(seat.user.username if seat.user else seat.bot for seat in Seat.objects.all())


def side_of(fixture, name):
    return Side.HOME if fixture.home.club.name == name else Side.AWAY


class TestStarting:
    def test_the_table_opens_ten_minutes_early_and_shows_who_is_there(
        self, derby, clock, rival, client
    ):
        fixture = derby()
        clock.run_until(fixture.starts_at - timedelta(minutes=10, seconds=1))
        assert fresh(fixture).status == "scheduled"
        clock.run(seconds=1)
        lobby.check_in(fresh(fixture), rival)
        assert client.get(fixture.get_absolute_url()).text.count(">Here<") == 1

    def test_starts_at_kick_off_once_all_are_seated(self, derby, clock, captain, rival):
        fixture = derby()
        assert arrive(clock, fixture, captain, rival, minutes=-0.1).status == "open"
        assert arrive(clock, fixture, captain, rival).status == "playing"

    def test_starts_sooner_if_all_agree(self, derby, clock, captain, rival):
        fixture = derby()
        clock.run_until(fixture.starts_at - timedelta(minutes=5))
        for user, status in ((captain, "open"), (rival, "playing")):
            lobby.check_in(fresh(fixture), user, ready=True)
            clock.settle()
            assert fresh(fixture).status == status

    @pytest.mark.parametrize("colour", Team)
    def test_the_home_side_is_on_the_left_in_either_colour(
        self, derby, clock, captain, rival, client, colour
    ):
        fixture = derby()
        game = arrive(clock, fixture, captain, rival).tables.get().game
        winner = game.seats.get(number=game.dealer)
        tables.choose_sides(game, Visitor(winner.user), colour if winner.at_home else colour.rival)
        page = client.get(game.get_absolute_url()).text
        assert re.findall(r'side__name">([^<]+)', page) == [str(fixture.home), str(fixture.away)]
        assert f'data-left="{colour}"' in page
        assert re.findall(r'"player is-(\w+)', page) == [colour, colour.rival]

        play_to_the_end(game, clock)
        result = fresh(fixture).result
        game.refresh_from_db()
        scores = [(0, 0), *(highlight.score for highlight in report_of(game).highlights)]
        assert scores[-1] == (result.home_goals, result.away_goals)
        report = client.get(reverse("games:report", args=[game.key])).text
        assert f"{max(scores[-1])}–\N{WORD JOINER}{min(scores[-1])}" in report

    def test_only_players_on_the_roster_check_in(self, derby, stranger):
        with pytest.raises(PermissionDenied):
            lobby.check_in(derby(), stranger)

    def test_a_side_partly_there_plays_with_the_weakest_stand_in(
        self, derby, clock, captain, rival
    ):
        fixture = derby(team_size=2)
        assert arrive(clock, fixture, captain, rival, minutes=14).status == "open"
        arrive(clock, fixture, captain, rival, minutes=15)
        assert seated() == ["beginner", "beginner", "captain", "rival"]

    def test_a_captain_short_of_players_is_told_to_invite_some(self, derby, client, captain, rival):
        fixture = derby(team_size=2)
        short = Member.objects.get(user=rival).club
        rosters.place_newcomer(short.members.create(name="No account"))
        for user, club, is_told in ((captain, "A", False), (rival, "B", True)):
            client.force_login(user)
            slug, side = fixture.competition.slug, side_of(fixture, club)
            for url in (
                reverse("leagues:teams", args=[slug]),
                reverse("leagues:line_up", args=[slug, fixture.pk, side]),
            ):
                page = client.get(url)
                assert page.status_code == 200
                assert ("needs 1 more player" in page.text) is is_told
                assert ('/#invitation">' in page.text) is is_told

    def test_a_picked_player_is_awaited_then_replaced_from_the_roster(
        self, derby, clock, captain, mate, rival
    ):
        fixture = derby()
        line_ups.pick(fixture, captain, side_of(fixture, "A"), [Member.objects.get(user=mate)])
        assert arrive(clock, fixture, captain, rival, minutes=14).status == "open"
        arrive(clock, fixture, captain, rival, minutes=15)
        assert seated() == ["captain", "rival"]

    def test_the_line_up_comes_before_others_who_are_there(
        self, derby, clock, client, captain, mate, rival
    ):
        fixture = derby()
        line_ups.pick(fixture, captain, side_of(fixture, "A"), [Member.objects.get(user=mate)])
        for user, is_told in ((captain, True), (mate, False), (rival, False)):
            client.force_login(user)
            assert ("a substitute" in client.get(fixture.get_absolute_url()).text) is is_told
        arrive(clock, fixture, captain, mate, rival)
        assert seated() == ["mate", "rival"]

    def test_nobody_waits_for_a_player_who_cried_off(self, derby, clock, captain, mate, rival):
        fixture = derby(team_size=2)
        line_ups.set_availability(fixture, mate, available=False)
        assert arrive(clock, fixture, captain, rival).status == "playing"


class TestAbsence:
    def test_a_side_that_never_arrives_forfeits_and_nobody_is_credited(self, derby, clock, rival):
        fixture = arrive(clock, derby(), rival, minutes=15)
        assert points(fixture.competition) == [("B", 3), ("A", 0)]
        assert (fixture.result.kind, rows(fixture.competition)["B"].tally.goals_for) == (
            "forfeit",
            3,
        )
        assert (Game.objects.count(), GoalPile.objects.count()) == (0, 0)

    def test_when_neither_turns_up_both_lose(self, derby, clock):
        fixture = arrive(clock, derby(), minutes=15)
        tallies = [row.tally for row in rows(fixture.competition).values()]
        assert [(t.played, t.lost, t.points, t.goals_for) for t in tallies] == [(1, 1, 0, 0)] * 2

    def test_the_computer_plays_for_the_absent_if_the_competition_prefers(self, derby, clock):
        fixture = arrive(clock, derby(absence="computer"), minutes=15)
        assert (fixture.result.kind, seated()) == ("played", ["beginner", "beginner"])

    def test_an_outage_restarts_the_grace(self, derby, clock, rival):
        fixture = arrive(clock, derby(), rival, minutes=14)
        clock.outage(minutes=30)
        wait(clock, fixture, rival, until=timezone.now() + timedelta(minutes=14))
        assert fresh(fixture).status == "open"

    def test_nobody_is_a_no_show_while_at_another_fixture(
        self, derby, clock, organiser, captain, rival
    ):
        first = derby(turn_seconds=600, absence="computer")
        clubs = [first.home.club, first.away.club]
        second = drawn(organiser, *clubs, kick_off="20:40").fixtures.get()
        game = kicked_off(clock, first, captain, rival)
        clock.run(minutes=40)
        assert fresh(second).status == "open"
        play_to_the_end(game, clock)
        wait(clock, second, captain, rival, until=timezone.now() + timedelta(minutes=10))
        assert fresh(second).status == "playing"

    def test_a_side_gone_for_five_minutes_has_walked_out(
        self, derby, clock, captain, rival, settings
    ):
        settings.BOT_PACE_MS = 20_000
        fixture = derby()
        game = kicked_off(clock, fixture, captain, rival)
        Seat.objects.filter(user=rival).update(bot="club")
        clock.run(minutes=12)
        game.refresh_from_db()
        assert (game.stoppage, fresh(fixture).result.kind) == ("walked_out", "conceded")
        assert points(fixture.competition) == [("B", 3), ("A", 0)]

    @pytest.mark.parametrize(("own", "rivals", "counted"), [(1, 6, (1, 6)), (5, 0, (0, 3))])
    def test_giving_up_loses_by_the_worse_score(
        self, derby, clock, captain, rival, own, rivals, counted
    ):
        fixture = derby()
        game = kicked_off(clock, fixture, captain, rival)
        breaks.resign(game, Visitor(captain))
        in_white = game.seats.get(user=captain).team is Team.BLANC
        blanc, vert = (own, rivals) if in_white else (rivals, own)
        Game.objects.update(blanc_goals=blanc, vert_goals=vert)
        clock.settle()
        tally = rows(fixture.competition)["A"].tally
        assert (tally.goals_for, tally.goals_against, tally.lost) == (*counted, 1)


class TestTheOrganiser:
    def test_an_adjourned_match_goes_on_from_where_it_stopped(
        self, derby, clock, organiser, captain, rival
    ):
        fixture = derby()
        game = kicked_off(clock, fixture, captain, rival)
        clock.run(seconds=30)
        scheduling.adjourn(fixture, organiser)
        moves = game.moves.count()
        breaks.end_pause(game, Visitor(captain))
        clock.run(days=10)
        assert game.moves.count() == moves > 0
        scheduling.move(fixture, organiser, timezone.now() + timedelta(days=1))
        assert kicked_off(clock, fixture, captain, rival) == game
        play_to_the_end(game, clock)
        assert fresh(fixture).result.kind == "played"  # well past its round's deadline

    def test_staying_away_from_an_adjourned_match_is_walking_out(
        self, derby, clock, organiser, captain, mate, rival
    ):
        fixture = derby()
        game = kicked_off(clock, fixture, captain, rival)
        scheduling.adjourn(fixture, organiser)
        scheduling.move(fixture, organiser, timezone.now() + timedelta(days=1))
        arrive(clock, fixture, mate, rival, minutes=15)  # the mate has no seat at this table
        game.refresh_from_db()
        assert (game.stoppage, points(fixture.competition)[0]) == ("walked_out", ("B", 3))

    def test_a_replay_starts_from_a_new_deal(self, derby, clock, organiser, captain, rival):
        fixture = derby()
        game = kicked_off(clock, fixture, captain, rival)
        play_to_the_end(game, clock)
        corrections.order_replay(fixture, organiser, timezone.now() + timedelta(days=1), "Wi-Fi")
        assert points(fixture.competition) == [("A", 0), ("B", 0)]
        assert kicked_off(clock, fixture, captain, rival).deck != game.deck

    def test_a_match_that_is_not_being_played_cannot_be_adjourned(self, derby, organiser):
        with pytest.raises(ValidationError, match="being played online"):
            scheduling.adjourn(derby(), organiser)


def test_a_season_reaches_its_champion_without_the_organiser(
    clock, organiser, captain, rival, mate
):
    people = {"A": captain, "B": rival, "C": mate}
    league = drawn(organiser, *(club_of(user, name) for name, user in people.items()))
    first, second, third = league.fixtures.all()
    home, away = (
        [people[each.club.name] for each in teams]
        for teams in zip(*((each.home, each.away) for each in (first, second, third)), strict=True)
    )

    arrive(clock, first, home[0], minutes=15)  # a no-show

    negotiation.offer(second, home[1], [second.starts_at + timedelta(days=2)])
    negotiation.accept(second.messages.get(), away[1], 0)
    play_to_the_end(kicked_off(clock, fresh(second), home[1], away[1]), clock)

    clock.run_until(third.starts_at - timedelta(minutes=5))
    clock.outage(hours=1)
    wait(clock, third, home[2], away[2], until=timezone.now() + timedelta(minutes=1))
    play_to_the_end(third.tables.get().game, clock)

    league.refresh_from_db()
    assert [each.result.kind for each in league.fixtures.all()] == ["forfeit", "played", "played"]
    assert (league.status, league.entries.filter(final_rank=1).exists()) == ("finished", True)
    assert not LogLine.objects.filter(by=organiser).exists()
