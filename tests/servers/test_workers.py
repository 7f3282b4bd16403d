"""Celery's workers and beat, against a real Redis."""

import sys
from contextlib import ExitStack

import psycopg
import pytest
import redis

from canonniers_site.core.broker import LONGEST_QUEUE
from tests.support.servers import ROOT, Postgres, Redis, Site, program, running, wait_for

pytestmark = [pytest.mark.slow, pytest.mark.thorough]

SPAWNING = (
    "import billiard, sys; billiard.set_start_method('spawn');"
    f"sys.path.insert(0, {str(ROOT)!r}); from canonniers_site.cli import main; main()"
)
SWEPT = "print(Heartbeat.objects.exclude(swept_at=None).count())"
TWO_LEAGUES_DUE_NOW = """
from django.utils import timezone
from leagues.fixtures.services import scheduling
from tests.support.leagues import *
organiser = User.objects.create(username="organiser")
for name, clubs in (("locked", 16), ("free", 2)):
    league = competition_of(organiser, name=name, first_date="2090-01-01")
    entries.add_robots(league, organiser, clubs)
    draw.publish(league, organiser, 1)
    scheduling.start_round_now(league.rounds.first(), organiser)
"""


def test_a_worker_whose_processes_are_spawned_runs_tasks_from_a_redis_socket(tmp_path):
    socket = tmp_path / "redis.sock"
    command = [program("redis-server"), "--port", "0", "--unixsocket", socket, "--save", ""]
    spawning = (sys.executable, "-c", SPAWNING)
    with running(command), Site(tmp_path, spawning, REDIS_URL=f"unix://{socket}?db=1") as site:
        wait_for(socket.exists)
        site.run("migrate", check=True)
        site.start("worker", "--concurrency=1")
        site.start("beat")
        wait_for(lambda: site.python(SWEPT) == "1")
        site.assert_no_errors_logged()


def test_with_no_worker_the_queue_stays_short(tmp_path):
    with Redis() as broker, Site(tmp_path, REDIS_URL=broker.url) as site:
        queue = redis.Redis.from_url(broker.url)
        queue.rpush("celery", *["expired"] * 3 * LONGEST_QUEUE)
        site.start("beat")
        wait_for(lambda: queue.llen("celery") < 1.1 * LONGEST_QUEUE)
        assert queue.lindex("celery", 0) != b"expired"


def test_a_locked_competition_holds_up_no_other(tmp_path):
    with ExitStack() as stack:
        database, broker = stack.enter_context(Postgres()), stack.enter_context(Redis())
        site = stack.enter_context(Site(tmp_path, DATABASE_URL=database.url, REDIS_URL=broker.url))
        site.run("migrate", check=True)
        site.python(TWO_LEAGUES_DUE_NOW)
        holder = stack.enter_context(psycopg.connect(database.url))
        holder.execute("SELECT 1 FROM leagues_competition WHERE slug = 'locked' FOR UPDATE")
        site.serve()
        site.start("worker", "--concurrency=1")
        site.start("beat")

        def results(slug):
            return site.get(f"/competitions/{slug}/results.csv").text.count("\n") - 1

        wait_for(lambda: results("free") == 1)
        assert results("locked") == 0
        holder.rollback()
        wait_for(lambda: results("locked") == 8)
        site.assert_no_errors_logged()
