from datetime import UTC, date, datetime, timedelta

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone

from games.models import Game
from leagues.competitions.services import competitions, draw, entries, withdrawals
from leagues.fixtures.services import scheduling, timekeeper
from leagues.models import Adjustment, Competition, Fixture, GoalPile, Result, Round
from leagues.standings.scorers import top_scorers
from tests.support.leagues import competition_of, drawn, fresh, points, rows, score, team


@pytest.fixture
def league(clock, organiser):
    return drawn(organiser, *"ABCD")


class TestTheDraw:
    def test_summer_time_moves_no_local_kick_off(self, league, client):
        first, second, _ = league.rounds.all()
        assert first.starts_at == datetime(2027, 3, 24, 19, 30, tzinfo=UTC)
        assert second.starts_at == datetime(2027, 3, 31, 18, 30, tzinfo=UTC)
        client.cookies["time_zone"] = "Indian/Reunion"
        url = f"/competitions/{league.slug}/fixtures/"
        assert "24 Mar, 23:30" in client.get(url, {"round": 1}).text
        assert "31 Mar, 22:30" in client.get(url, {"round": 2}).text

    def test_rounds_keep_to_the_weekday_and_skip_dates(self, clock, organiser):
        league = drawn(organiser, *"ABCD", weekday=4, skipped_dates=["2027-04-02"])
        days = [each.starts_at.date() for each in league.rounds.all()]
        assert days == [date(2027, 3, 26), date(2027, 4, 9), date(2027, 4, 16)]

    def test_drawing_again_leaves_nothing_of_the_old_list(self, league, organiser):
        old = list(league.fixtures.values_list("pk", flat=True))
        draw.publish(league, organiser, seed=2)
        assert (Fixture.objects.count(), Round.objects.count()) == (6, 3)
        assert not Fixture.objects.filter(pk__in=old).exists()

    def test_a_withdrawal_alone_does_not_stop_a_new_draw_and_then_a_deletion(
        self, league, organiser
    ):
        withdrawals.withdraw(team(league, "A"), organiser, "keep")
        draw.publish(league, organiser, seed=2)
        assert Fixture.objects.count() == 3
        competitions.delete(league, organiser)
        assert not Competition.objects.exists()

    def test_is_final_once_play_has_begun(self, league, organiser):
        score(league, "A 1-0 B")
        with pytest.raises(ValidationError, match="Play has begun"):
            draw.publish(league, organiser, seed=2)

    def test_what_was_previewed_is_what_is_published(self, clock, client, organiser):
        league = competition_of(organiser)
        entries.add_robots(league, organiser, 6)
        client.force_login(organiser)
        preview = client.get(f"/competitions/{league.slug}/draw/").context
        assert not Fixture.objects.exists()
        client.post(f"/competitions/{league.slug}/draw/", preview["form"].initial)
        assert list(map(str, league.fixtures.all())) == [
            str(fixture)
            for _round, fixtures, _resting in preview["preview"]
            for fixture in fixtures
        ]

    @pytest.mark.parametrize("what", ["teams", "calendar"])
    def test_a_draw_that_has_changed_is_previewed_again(self, clock, client, organiser, what):
        league = competition_of(organiser)
        entries.add_robots(league, organiser, 3)
        client.force_login(organiser)
        url = f"/competitions/{league.slug}/draw/"
        seen = client.get(url).context["form"].initial
        if what == "teams":
            entries.add_robots(league, organiser, 1)
        else:
            Competition.objects.update(days_between=3)
        page = client.post(url, seen)
        assert "Nothing is published yet" in page.text
        assert not Fixture.objects.exists()
        client.post(url, page.context["form"].initial)
        assert Fixture.objects.count() == (6 if what == "teams" else 3)

    @pytest.mark.parametrize(
        ("teams", "options", "cause"),
        [("A", {}, "two entries"), ("AB", {"first_date": date(2026, 1, 1)}, "has passed")],
    )
    def test_says_why_it_cannot_be_made(self, clock, organiser, teams, options, cause):
        with pytest.raises(ValidationError, match=cause):
            drawn(organiser, *teams, **options)


class TestFixtures:
    def test_a_moved_fixture_is_played_at_its_new_time(self, league, clock, organiser):
        fixture = league.fixtures.last()
        scheduling.move(fixture, organiser, timezone.now() + timedelta(hours=1))
        clock.run(minutes=59)
        assert not Game.objects.exists()
        clock.run(minutes=1)
        assert fresh(fixture).result

    def test_only_the_organiser_starts_one_and_only_once(self, league, clock, organiser, stranger):
        fixture = league.fixtures.first()
        with pytest.raises(PermissionDenied):
            scheduling.start_now(fixture, stranger)
        scheduling.start_now(fixture, organiser)
        clock.settle()
        with pytest.raises(ValidationError, match="already started"):
            scheduling.start_now(fixture, organiser)

    def test_repeated_tasks_make_one_game_and_one_result(self, league, clock, organiser):
        fixture = league.fixtures.first()
        scheduling.start_now(fixture, organiser)
        for _ in range(2):
            timekeeper.look_after(fixture.pk)
            timekeeper.look_after(fixture.pk)
            clock.settle()
        assert (Game.objects.count(), Result.objects.count()) == (1, 1)

    @pytest.mark.parametrize("team_size", [1, 2, 3])
    def test_robot_clubs_play_a_season_whose_piles_are_its_results(
        self, clock, organiser, team_size
    ):
        league = competition_of(organiser, team_size=team_size)
        entries.add_robots(league, organiser, 5)
        draw.publish(league, organiser, seed=1)
        clock.run(days=60)
        assert [row.tally.played for row in rows(league).values()] == [4] * 5
        assert league.status == "finished"
        for fixture in league.fixtures.all():
            piles = fixture.result.goal_piles.all()
            assert piles.filter(scorer__club=fixture.home.club).count() == fixture.result.home_goals
            assert piles.filter(scorer__club=fixture.away.club).count() == fixture.result.away_goals
            replayed = fixture.tables.get().game.record().replay().goal_piles
            assert [pile.cards for pile in piles] == [list(pile.cards) for pile in replayed]
        assert sum(each.goals for each in top_scorers(league)) == GoalPile.objects.count() > 0

    def test_a_score_in_progress_shows_beside_the_table(self, league, clock, client, settings):
        settings.BOT_PACE_MS = 1000
        clock.run_until(league.fixtures.first().starts_at)
        while not Game.objects.exclude(blanc_goals=0, vert_goals=0).exists():
            clock.run(seconds=1)
        shown = client.get(league.get_absolute_url()).context["fixtures"]
        assert sum(sum(each.live_score) for each in shown) == sum(
            game.blanc_goals + game.vert_goals for game in Game.objects.all()
        )


class TestTheTable:
    def test_follows_each_result_and_shows_form_in_order(self, league):
        assert points(league)[0] == ("A", 0)
        for fixture, goals in zip(
            league.fixtures.of_team(team(league, "D")), ["2-0", "1-1", "0-1"], strict=True
        ):
            (rival,) = {fixture.home.club.name, fixture.away.club.name} - {"D"}
            score(league, f"D {goals} {rival}")
        assert (rows(league)["D"].form, rows(league)["D"].tally.points) == (["W", "D", "L"], 4)

    def test_docked_points_move_a_club_down_with_the_reason_shown(self, league, organiser, client):
        score(league, "A 1-0 C", "A 1-0 D", "B 1-0 C")
        docked = Adjustment(
            entry=team(league, "A"), points=-4, reason="Marked cards", is_reason_public=True
        )
        competitions.adjust_points(docked, organiser)
        assert points(league)[:2] == [("B", 3), ("A", 2)]
        assert "A, −4 (Marked cards)" in client.get(league.get_absolute_url()).text
