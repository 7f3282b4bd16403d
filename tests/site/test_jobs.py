"""Work done later: attempts, leases, lanes and beat's schedule."""

import sys
from threading import Event, Thread

import pytest
from django.db import connection

from canonniers_site.celery import app
from canonniers_site.core.long_writes import BusyError
from canonniers_site.jobs import kinds, running, sweeping, tasks
from canonniers_site.jobs.beat import Scheduler
from canonniers_site.jobs.kinds import JobKind, Lane, always
from canonniers_site.jobs.models import Job
from canonniers_site.jobs.queue import progress_of
from tests.support.races import at_once
from tests.support.servers import ROOT, Site, wait_for


@pytest.fixture
def define(monkeypatch):
    def define(work, name="test", lane=Lane.BATCH, find=always, **options):
        kind = JobKind(name, work, lane, every=1, find=find, **options)
        monkeypatch.setitem(kinds.kinds(), name, kind)
        return kind

    return define


@pytest.fixture
def sent(monkeypatch):
    """The messages that would go to Celery."""
    sent = []
    for module in (running, sweeping):
        monkeypatch.setattr(module, "run_soon", lambda *message: sent.append(message))
    return sent


def failing(tries, error=OSError):
    def work():
        tries.append("try")
        raise error

    return work


def test_beat_sweeps_every_kind_on_its_own_lane():
    entries = Scheduler(app).schedule
    assert all(each.task in app.tasks and each.args == [name] for name, each in entries.items())
    assert {name: (e.options["queue"], e.schedule.seconds) for name, e in entries.items()} == {
        "advance_game": ("live", 1),
        "attend_to_fixture": ("live", 1),
        "expert_move": ("expert", 5),
        "expert_advice": ("expert", 5),
        "import": ("batch", 2),
        "undo_killed_write": ("batch", 2),
        "dispatch": ("batch", 2),
        "mail": ("batch", 3),
        "push": ("batch", 3),
        "account_mail": ("batch", 3),
        "plan_calendar": ("batch", 5),
        "forecast": ("batch", 5),
        "rate": ("batch", 5),
        "review": ("batch", 5),
        "transfer": ("batch", 60),
        "daily_expert": ("batch", 60),
        "remind": ("batch", 20),
        "tidy_tables": ("batch", 600),
        **{
            f"tidy_{what}": ("batch", 3600)
            for what in ("uploads", "reports", "notices", "sessions", "plans", "players")
        },
    }


HAS_THE_DEMOS_JOB = """
import django
from django.conf import settings
django.setup()
settings.DEMO = not settings.DEMO  # as a test may, before anything has asked for the kinds
from canonniers_site.jobs.kinds import kinds
print("demo" in kinds())
"""


@pytest.mark.parametrize("is_demo", [True, False])
def test_only_a_site_that_starts_as_the_demo_has_its_job(tmp_path, is_demo):
    variables = {"DJANGO_SETTINGS_MODULE": "canonniers_site.settings", "PYTHONPATH": str(ROOT)}
    site = Site(tmp_path, [sys.executable], CANONNIERS_DEMO=str(is_demo), **variables)
    done = site.run("-c", HAS_THE_DEMOS_JOB)
    assert done.stdout.strip() == str(is_demo), done.stderr


def test_every_kind_sweeps_an_empty_site_cleanly(clock, caplog):
    for kind in kinds.kinds().values():
        sweeping.sweep(kind)
    assert (caplog.text, Job.objects.count()) == ("", 0)


def test_a_failure_waits_longer_each_time_and_is_then_given_up(clock, define):
    tries = []
    kind = define(failing(tries), retry_after=[10, 60], give_up=lambda: tries.append("give up"))
    for seconds, so_far in ((0, 1), (9, 1), (1, 2), (59, 2), (1, 4)):
        clock.outage(seconds=seconds)
        sweeping.sweep(kind)
        assert len(tries) == so_far
    assert (tries[-1], Job.objects.count()) == ("give up", 0)


def test_finding_a_competition_busy_uses_up_no_attempt(clock, define):
    tries = []
    kind = define(failing(tries, BusyError), retry_after=[1], give_up=tries.clear)
    for _ in range(5):
        sweeping.sweep(kind)
        clock.outage(seconds=running.WHEN_BUSY_SECONDS)
    assert (len(tries), Job.objects.get().attempts) == (5, 0)


def test_a_lost_message_is_sent_again_once_its_lease_is_over(clock, define, sent):
    kind = define(print, lane=Lane.LIVE, find=lambda: [(7, 2)])
    for seconds, so_far in ((0, 1), (4, 1), (1, 2)):
        clock.outage(seconds=seconds)
        sweeping.sweep(kind)
        assert sent == [("test", 7, 2)] * so_far


def test_a_job_asked_for_while_it_runs_is_run_once_more_afterwards(clock, define, sent):
    kind = define(lambda pk: running.run(kind, [pk]), lane=Lane.LIVE)
    running.run(kind, [7])
    assert (sent, Job.objects.count()) == ([("test", 7)], 0)


def test_another_releases_job_is_dropped(db):
    tasks.run("no_longer_known", 1)
    tasks.sweep("no_longer_known")
    assert not Job.objects.exists()


@pytest.fixture
def under_way(transactional_db, define):
    """Starts batch jobs that go on, half done, until the test ends."""
    finish, threads = Event(), []

    def start(name):
        def work():
            running.report_progress(1, 2)
            finish.wait()

        def sweep(kind):
            sweeping.sweep(kind)
            connection.close()

        threads.append(Thread(target=sweep, args=[define(work, name)]))
        threads[-1].start()
        wait_for(Job.objects.filter(name=name, state="running").exists)

    yield start
    finish.set()
    for thread in threads:
        thread.join()


def test_a_long_job_renews_its_lease_and_shows_its_progress(under_way):
    under_way("long")
    first = Job.objects.get().due_at
    wait_for(lambda: progress_of("long") == 50 and Job.objects.get().due_at > first)


def test_batch_jobs_take_two_slots_at_most_and_live_ones_need_none(under_way, define):
    done = []
    under_way("first")
    sweeping.sweep(define(lambda: done.append("second slot"), "quick"))
    under_way("second")
    sweeping.sweep(define(lambda: done.append("third slot"), "quick"))
    running.run(define(lambda: done.append("live"), lane=Lane.LIVE), [])
    assert done == ["second slot", "live"]


def test_racing_workers_never_run_one_job_side_by_side(transactional_db, define, sent):
    tries, others_have_left = [], []

    def work():
        tries.append("try")
        wait_for(lambda: len(others_have_left) == 3, 20)

    def deliver():
        running.run(kind, [])
        others_have_left.append(True)

    kind = define(work, lane=Lane.LIVE)
    assert at_once(*[deliver] * 4) == [None] * 4
    assert len(tries) == 1
