"""A side that came is never a no-show."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Seat
from leagues.services import line_ups, lobby, scheduling
from tests.support.leagues import fresh, points
from tests.support.match_night import wait


@pytest.fixture
def fixture(derby, clock, captain):
    """The captain said that she was ready, and then looked elsewhere."""
    made = derby()
    clock.run_until(made.starts_at)
    lobby.check_in(fresh(made), captain, ready=True)
    clock.run(minutes=5)
    return made


def seated():
    return {seat.user.username for seat in Seat.objects.all()}


def test_she_wins_if_the_rival_never_comes(fixture, clock):
    clock.run(minutes=11)
    assert points(fixture.competition) == [("A", 3), ("B", 0)]


def test_she_is_called_from_any_page_and_the_match_waits_for_her(
    fixture, clock, client, captain, rival
):
    client.force_login(captain)
    assert "Your table is open." in client.get("/rules/").text
    lobby.check_in(fresh(fixture), rival, ready=True)
    clock.settle()
    assert fresh(fixture).status == "open"
    assert "B is at the table." in client.get("/my-table/").text
    assert str(captain.notices.first()).startswith("B has come to the table")
    lobby.check_in(fresh(fixture), captain)
    clock.settle()
    assert fixture.tables.get().game.get_absolute_url() in client.get("/clubs/").text


def test_her_seat_is_kept_if_she_is_not_back_when_the_grace_ends(fixture, clock, rival):
    wait(clock, fixture, rival, until=fixture.starts_at + timedelta(minutes=15))
    assert (fresh(fixture).status, seated()) == ("playing", {"captain", "rival"})


def test_two_sides_that_missed_each_other_get_a_new_time(fixture, clock, rival):
    lobby.check_in(fresh(fixture), rival)
    clock.run(minutes=11)
    assert (fresh(fixture).status, fresh(fixture).result) == ("postponed", None)


def test_having_come_does_not_count_for_another_evening(fixture, clock, organiser):
    scheduling.move(fixture, organiser, timezone.now() + timedelta(days=1))
    clock.run(days=1, minutes=16)
    assert fresh(fixture).result.verdict == "both_lose"


def test_someone_who_cannot_play_and_only_looks_takes_no_seat(derby, clock, captain, mate, rival):
    fixture = derby()
    line_ups.set_availability(fixture, captain, available=False)
    clock.run_until(fixture.starts_at - timedelta(seconds=30))
    wait(clock, fixture, captain, rival, until=fixture.starts_at + timedelta(minutes=1))
    assert fresh(fixture).status == "open"
    wait(clock, fixture, captain, mate, rival, until=fixture.starts_at + timedelta(minutes=2))
    assert seated() == {"mate", "rival"}


def test_a_draw_published_after_its_first_kick_off_forfeits_nobody(derby, clock):
    fixture = derby(
        first_date=timezone.localdate(), kick_off=timezone.localtime().time().replace(hour=9)
    )
    clock.run(hours=1)
    assert fresh(fixture).status == "postponed"


def test_robots_do_not_settle_the_match_of_someone_who_came_and_stepped_away(derby, clock, captain):
    fixture = derby(absence="computer")
    clock.run_until(fixture.starts_at)
    lobby.check_in(fresh(fixture), captain, ready=True)
    clock.run(minutes=30)
    assert fresh(fixture).status == "postponed"
