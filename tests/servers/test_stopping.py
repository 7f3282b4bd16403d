"""Stopping a site that has no Redis, while its worker and its thinking process are busy."""

import os
import re
import signal
import sys

import pytest

from tests.support.servers import ROOT, Site, wait_for

pytestmark = [pytest.mark.slow, pytest.mark.thorough]

# Slow jobs are always due, and their sweeps come round twice while the interpreter is leaving.
SLOW_TO_LEAVE = """
import atexit, pathlib, threading, time
from canonniers_site.cli import main
from canonniers_site.jobs.kinds import JobKind, Lane, define

def ponder(number):
    from canonniers_site.core import child_process

    child_process.compute(time.sleep, 0.5)
    pathlib.Path("thinking").touch()

for lane in Lane:
    define(JobKind(f"ponder_{lane}", ponder, lane, every=1, find=lambda: [(1,), (2,)]))

if __name__ == "__main__":
    atexit.register(lambda: print("Left running:", [each.name for each in threading.enumerate()]))
    atexit.register(time.sleep, 2)
    atexit.register(pathlib.Path("leaving").touch)
    main()
"""

COMPETITION = """
from datetime import date
organiser = User.objects.create(username="organiser")
Competition.objects.create(slug="open", name="Open", organiser=organiser, first_date=date.today())
"""


@pytest.fixture
def site(tmp_path):
    (tmp_path / "slow_to_leave.py").write_text(SLOW_TO_LEAVE)
    command = [sys.executable, tmp_path / "slow_to_leave.py"]
    with Site(tmp_path, command, PYTHONPATH=str(ROOT)) as site:
        yield site


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "systemd"])
def test_work_that_falls_due_as_the_site_stops_is_left_quietly(site, stop):
    process = site.serve()
    wait_for((site.folder / "thinking").exists)
    os.killpg(process.pid, stop)
    assert process.wait(60) == 0
    site.assert_no_errors_logged()


def test_so_is_work_that_falls_due_as_runserver_reloads(site):
    site.await_web(site.start("runserver", site.port))
    wait_for((site.folder / "thinking").exists)
    Site(site.folder).python(COMPETITION)  # by the plain command, which leaves at once
    stream = site.events("/competitions/open/stream/")
    next(stream)

    def change_is_noticed():
        (site.folder / "slow_to_leave.py").touch()
        return (site.folder / "leaving").exists()

    wait_for(change_is_noticed)
    list(stream)  # raises unless the server ends the stream properly
    wait_for(lambda: site.log.read_text().count("Canonniers is at") == 2)
    # An event loop that outlives the interpreter crashes it, though only now and then.
    assert "django-main-thread" not in re.search("Left running:.*", site.log.read_text())[0]
    site.assert_no_errors_logged()
