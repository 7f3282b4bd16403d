"""Celery's workers and beat, against a real Redis."""

import sys
from contextlib import ExitStack

import psycopg
import pytest
import redis

from canonniers_site.jobs.beat import LONGEST_QUEUE
from canonniers_site.jobs.kinds import BATCH_SLOTS
from tests.support.servers import ROOT, Postgres, Redis, Site, program, running, wait_for

pytestmark = [pytest.mark.slow, pytest.mark.thorough]

SPAWNING = (
    "import billiard, sys; billiard.set_start_method('spawn');"
    f"sys.path.insert(0, {str(ROOT)!r}); from canonniers_site.cli import main; main()"
)
# More batch work than any worker has processes, and none of it ever ends.
ENDLESS_BATCH_WORK = """
import pathlib, threading
from canonniers_site.cli import main
from canonniers_site.jobs.kinds import JobKind, Lane, define

def never_end(number):
    pathlib.Path(f"begun-{threading.get_native_id()}").touch()
    threading.Event().wait()

for name in "abcdef":
    define(JobKind(name, never_end, Lane.BATCH, every=1, find=lambda: [(1,), (2,)]))
if __name__ == "__main__":
    main()
"""
EXPERTS_AT_PLAY = """
from tests.support.tables import table_of
table_of("expert", "club")
"""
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
        queue.rpush("live", *["expired"] * 3 * LONGEST_QUEUE)
        site.start("beat")
        wait_for(lambda: queue.llen("live") < 1.1 * LONGEST_QUEUE)
        assert queue.lindex("live", 0) != b"expired"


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


@pytest.mark.parametrize("with_redis", [False, True], ids=["plain", "one worker"])
def test_live_work_never_waits_behind_batch_work(tmp_path, with_redis):
    (tmp_path / "endless.py").write_text(ENDLESS_BATCH_WORK)
    with ExitStack() as stack:
        urls = {"REDIS_URL": stack.enter_context(Redis()).url} if with_redis else {}
        command = sys.executable, tmp_path / "endless.py"
        site = stack.enter_context(Site(tmp_path, command, PYTHONPATH=str(ROOT), **urls))
        stuck = [site.serve()]
        if with_redis:
            stuck += [site.start("worker", "--concurrency=1"), site.start("beat")]
        wait_for(lambda: len(list(tmp_path.glob("begun-*"))) == BATCH_SLOTS)
        site.python(EXPERTS_AT_PLAY)
        wait_for(lambda: int(site.python("print(Game.objects.get().version)")) > 20)
        assert len(list(tmp_path.glob("begun-*"))) == BATCH_SLOTS
        for process in stuck:
            process.kill()
