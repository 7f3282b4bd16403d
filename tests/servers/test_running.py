"""The ways of starting the site, each in real processes."""

import csv
import io
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.support.servers import ROOT, Postgres, Redis, Site, wait_for

pytestmark = pytest.mark.slow

# Every round is due at once, so the workers race for the same competition.
SEASON = """
from django.utils import timezone
from leagues.competitions.services import draw, entries
from leagues.fixtures.services import scheduling
organiser = User.objects.create(username="organiser")
league = Competition.objects.create(
    slug="robots", name="Robots", organiser=organiser, team_size=2, first_date=timezone.localdate()
)
entries.add_robots(league, organiser, 4)
draw.publish(league, organiser, seed=1)
for each in league.rounds.all():
    scheduling.start_round_now(each, organiser)
"""

QUERY_LIMIT = """
from django.db import connection
print(*connection.cursor().execute("SHOW statement_timeout").fetchone())
"""


def await_the_end_of_the_season(site):
    wait_for(lambda: "Final standings" in site.get("/competitions/robots/").text, 120)
    table = csv.DictReader(io.StringIO(site.run("standings", "robots", "--format=csv").stdout))
    assert [row["played"] for row in table] == ["3"] * 4
    assert site.python("print(Result.objects.count(), Game.objects.count())") == "6 6"


@pytest.mark.thorough
def test_a_real_worker_and_beat_play_a_season_on_postgresql_and_redis(tmp_path):
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        urls = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        site = stack.enter_context(Site(tmp_path, CANONNIERS_BOT_PACE_MS="1", **urls))
        assert "Run the `migrate` command" in site.run("standings", "robots").stderr
        assert site.python(QUERY_LIMIT) == "1min"
        site.serve("--workers=2")
        site.python(SEASON)
        stream = site.events("/competitions/robots/stream/")
        assert next(stream) == "event: changed"
        site.start("worker", "--only=clocks")
        site.start("beat")
        assert next(line for line in stream if "heartbeat" not in line) == "event: changed"

        redis.kill()
        assert site.get("/competitions/robots/").status_code == 200
        redis.start()
        await_the_end_of_the_season(site)

        # The thinking queue, which has a route of its own.
        site.start("worker", "--only=thinking", "--concurrency=1")
        key = site.python("print(Game.objects.first().advice.create(move=0).game.key)")
        replay = f"/games/{key}/replay/"
        wait_for(lambda: "The expert would" in site.get(replay).text)


@pytest.mark.thorough
def test_runserver_plays_what_another_process_scheduled(tmp_path):
    with Site(tmp_path, CANONNIERS_BOT_PACE_MS="1") as site:
        assert site.run("migrate").returncode == 0
        site.await_web(site.start("runserver", site.port))
        site.python(SEASON)
        assert next(site.events("/competitions/robots/stream/")) == "event: changed"
        await_the_end_of_the_season(site)
        site.assert_no_errors_logged()


@pytest.mark.parametrize(
    "stop", [signal.SIGINT, pytest.param(signal.SIGTERM, marks=pytest.mark.thorough)]
)
def test_the_demo_has_its_own_database_and_stops_with_a_stream_open(tmp_path, stop):
    with Site(tmp_path) as site:
        process = site.serve("--demo")
        assert "Login: capitaine" in site.log.read_text()
        assert "Canonniers d’Arcachon" in site.get("/competitions/demo/").text
        assert "Being played now" in site.get("/").text
        assert "no competition" in site.run("standings", "demo").stderr
        stream = site.events("/competitions/demo/stream/")
        next(stream)
        process.send_signal(stop)
        list(stream)  # raises unless the server ends the stream properly
        assert process.wait(30) == 0
        site.assert_no_errors_logged()


@pytest.mark.parametrize(
    "arguments",
    ["pairings --teams 1", "simulate --matches many", "serve --port 99999", "import_results x.csv"],
)
def test_a_mistake_gets_one_line_and_status_1(tmp_path, arguments):
    done = Site(tmp_path).run(*arguments.split())
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)


def test_an_https_address_passes_djangos_deployment_checks(tmp_path):
    site = Site(tmp_path, CANONNIERS_URL="https://canonniers.example")
    done = site.run("check", "--deploy", "--fail-level=WARNING")
    assert done.returncode == 0, done.stderr


@pytest.fixture
def installed(tmp_path):
    """The command that CANONNIERS_INSTALLED names, or else that of a wheel built just now."""
    if command := os.environ.get("CANONNIERS_INSTALLED"):
        return Site(tmp_path, [command])
    source = tmp_path / "source"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "var", "*.mo", "__pycache__"))
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel"]
    subprocess.run(build, cwd=source, check=True, capture_output=True)
    shutil.unpack_archive(next(source.glob("dist/*.whl")), tmp_path / "installed", "zip")
    command = [sys.executable, "-P", "-c", "from canonniers_site.cli import main; main()"]
    return Site(tmp_path, command, PYTHONPATH=str(tmp_path / "installed"))


@pytest.mark.thorough
def test_once_installed_it_serves_templates_styles_and_french_from_any_folder(installed):
    (installed.folder / "games").mkdir()
    (installed.folder / "games/__init__.py").write_text("raise ImportError('a stray package')")
    with installed as site:
        site.serve()
        home = site.get("/", headers={"Accept-Language": "fr"}).text
        assert "Inscrire un club" in home
        assert {site.get(path).status_code for path in re.findall(r'/static/[^"#]+', home)} == {200}
        site.python(SEASON)
        await_the_end_of_the_season(site)
