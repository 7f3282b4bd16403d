"""A large change lets other writers through, and is all or nothing."""

import pytest
from django.apps import apps
from django.db import IntegrityError, connection, transaction

from canonniers_site.accounts.models import User
from canonniers_site.core import long_writes, undo_log
from leagues.common import locks
from leagues.competitions.services import competitions, entries, withdrawals
from leagues.imports.services import imports
from leagues.models import Club, Competition
from leagues.spreadsheets.reading import read_file
from tests.load.tables_and_imports import season_file
from tests.support.leagues import competition_of, drawn, points, score, team
from tests.support.pages import browser_of, confirm
from tests.support.races import at_once

pytestmark = pytest.mark.django_db(transaction=True)


class MishapError(Exception):
    pass


def everything():
    models = apps.get_models(include_auto_created=True)
    return [list(model._base_manager.order_by("pk").values_list()) for model in models]


def elsewhere(call):
    assert at_once(call) == [None]


@pytest.fixture
def league(organiser):
    league = drawn(organiser, "A", "B", "L'Isle", first_date="2090-01-01")
    score(league, "A 1-0 B")
    return league


def change_much(league, organiser):
    withdrawals.withdraw(team(league, "A"), organiser, "void")
    imports.save(competition_of(organiser, name="New"), read_file(season_file(4)), organiser)
    league.log.all().delete()
    league.stages.all().delete()


def test_one_that_fails_leaves_every_row_as_it_was(league, organiser):
    def fail():
        with long_writes.atomic(is_long=True):
            change_much(league, organiser)
            raise MishapError

    before = everything()
    with pytest.raises(MishapError):
        fail()
    assert everything() == before


def test_a_rehearsal_is_seen_by_nobody_and_stops_nobody(league, organiser):
    before, seen = everything(), []
    with long_writes.rehearsal(is_long=True):
        change_much(league, organiser)
        assert Competition.objects.count() == 2
        elsewhere(lambda: seen.append(everything()))
        elsewhere(lambda: User.objects.create(username="meanwhile").delete())
    assert everything() == before == seen[0]


def test_others_write_meanwhile_and_keep_what_they_wrote(league, organiser):
    with long_writes.atomic(is_long=True):
        change_much(league, organiser)
        elsewhere(lambda: User.objects.create(username="meanwhile"))
        transaction.set_rollback(True)
    assert (Competition.objects.count(), User.objects.latest("pk").username) == (1, "meanwhile")


def test_a_savepoint_takes_back_only_its_own_part(db):
    def clash():
        with transaction.atomic():
            User.objects.create(username="undone")
            User.objects.create(username="kept")

    with long_writes.atomic(is_long=True):
        User.objects.create(username="kept")
        with pytest.raises(IntegrityError):
            clash()
    assert list(map(str, User.objects.all())) == ["kept"]


def test_nobody_sees_a_competition_half_changed(league, organiser):
    answers = []

    def look():
        urls = (
            f"{league.get_absolute_url()}results.csv",
            f"/api/v1/competitions/{league.slug}/fixtures",
        )
        answers.extend(browser_of().get(url) for url in urls)

    before = browser_of().get(f"{league.get_absolute_url()}results.csv").content
    with locks.changing(league, is_long=True):
        withdrawals.withdraw(team(league, "A"), organiser, "void")
        elsewhere(look)
    if connection.vendor == "sqlite":
        assert [each.status_code for each in answers] == [503, 503]
    else:
        assert answers[0].content == before
    assert browser_of().get(league.get_absolute_url()).status_code == 200


def test_a_table_that_is_taken_back_is_never_shown_or_cached(league, organiser):
    with long_writes.atomic(is_long=True):
        score(league, "B 9-0 A", fixture=league.fixtures.get(status="finished"))
        elsewhere(lambda: browser_of().get(f"{league.get_absolute_url()}standings.csv"))
        transaction.set_rollback(True)
    with locks.changing(league):
        pass
    assert points(league)[0] == ("A", 3)


def test_one_whose_process_was_killed_is_taken_back(league, organiser):
    before = everything()
    if connection.vendor == "sqlite":
        with undo_log.recording(connection.connection):
            change_much(league, organiser)
        assert everything() != before
    long_writes.recover()
    assert everything() == before


def test_a_large_competition_is_run_like_any_other(organiser):
    league, desk = (
        competition_of(organiser, first_date="2090-01-01", entry_limit=64),
        browser_of(organiser),
    )
    entries.type_in(league, organiser, [(f"C{number}", "") for number in range(32)])
    url = league.get_absolute_url()
    desk.post(f"{url}draw/", desk.get(f"{url}draw/").context["form"].initial)
    assert league.fixtures.count() == 32 * 31 / 2
    confirm(
        desk,
        f"{url}adjustments/new/",
        {"entry": team(league, "C0").pk, "points": 5, "reason": "Why"},
    )
    assert points(league)[0] == ("C0", 5)
    competitions.delete(league, organiser)
    assert (Competition.objects.count(), Club.objects.count()) == (0, 32)
    assert not long_writes.is_under_way()
