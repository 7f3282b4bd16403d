from datetime import timedelta

from django.utils import timezone

from leagues.fixtures.services import lobby
from tests.support.leagues import fresh


def wait(clock, fixture, *people, until):
    """These people keep the fixture's page open."""
    while timezone.now() < until and fresh(fixture).is_unplayed:
        clock.settle()
        for user in people:
            lobby.check_in(fresh(fixture), user)
        clock.run_until(min(until, timezone.now() + timedelta(minutes=1)))


def arrive(clock, fixture, *people, minutes=0):
    clock.run_until(fixture.starts_at - timedelta(minutes=1))
    wait(clock, fixture, *people, until=fixture.starts_at + timedelta(minutes=minutes))
    return fresh(fixture)


def kicked_off(clock, fixture, *people):
    game = arrive(clock, fixture, *people).tables.in_play().get().game
    clock.run_until(game.due_at)
    game.refresh_from_db()
    return game
