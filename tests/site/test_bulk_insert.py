"""Large imports save rows without `bulk_create`, and must store just what it would."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from canonniers_site.core.bulk_insert import ROWS_AT_ONCE, bulk_insert
from leagues.models import Fixture, Result
from tests.support.leagues import drawn

pytestmark = pytest.mark.django_db

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


def new_fixture(like, number):
    return Fixture(
        competition=like.competition,
        round=like.round,
        home=like.home,
        away=like.away,
        starts_at=NOON + timedelta(days=number) if number % 3 else None,
        time_known=number != ROWS_AT_ONCE - 1,
        before_withdrawal={"number": number} if number % 2 else None,
    )


def new_result(like, number):
    return Result(
        fixture=like,
        verdict="home",
        home_goals=number + 1,
        away_goals=0,
        boards=[[number, 0]] if number == 1 else [],
        reason="l'été, 100%s",
    )


def stored(objects):
    rows = type(objects[0]).objects.values()
    by_id = {row.pop("id"): row for row in rows}
    return [by_id[each.pk] for each in objects]


@pytest.mark.parametrize("new", [new_fixture, new_result])
@pytest.mark.parametrize("count", [1, ROWS_AT_ONCE, 2 * ROWS_AT_ONCE + 1])
def test_each_row_is_stored_under_its_id_as_django_would_store_it(organiser, new, count):
    like = drawn(organiser, "A", "B").fixtures.first()
    ours, djangos = ([new(like, number) for number in range(count)] for _ in range(2))
    with time_machine.travel(NOON, tick=False):
        bulk_insert(ours)
        type(djangos[0]).objects.bulk_create(djangos)
    assert stored(ours) == stored(djangos)
