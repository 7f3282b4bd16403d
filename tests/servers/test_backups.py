import json
import signal
import sys
import zipfile

import pytest
import redis

from tests.support.servers import ROOT, Postgres, Redis, Site, wait_for

pytestmark = pytest.mark.slow

FIRST_FORMAT = ROOT / "tests/servers/backups/format-1.zip"
KILLED_AT = """
import importlib, os, signal
from canonniers_site import cli

def run():
    module, name = "{}".split(":")
    die = lambda *arguments: os.kill(os.getpid(), signal.SIGKILL)
    setattr(importlib.import_module(f"canonniers_site.backups.{{module}}"), name, die)
    execute()

execute, cli.execute_from_command_line = cli.execute_from_command_line, run
cli.main()
"""

A_MATCH_IN_PROGRESS = """
from leagues.clubs.services import crests
fixture = Fixture.objects.get(status="playing")
club = Club.objects.get(members__user__username="capitaine")
crests.replace(club, User.objects.get(username="capitaine"), b"pixels")
print(fixture.get_absolute_url())
"""
RECORDS_THAT_REPLAY = """
matches = {game: game.record().replay() for game in Game.objects.all()}
for game, match in matches.items():
    assert all(goals == game.goals_of(team) for team, goals in match.score.items())
print(len(matches), sum(len(match.actions) for match in matches.values()))
"""
WHAT_MUST_SURVIVE = """
from django.conf import settings
from django.contrib.auth import authenticate
from leagues.publishing.services import exports
print(exports.standings(Competition.objects.get(slug="demo")))
for game in Game.objects.filter(status="over").order_by("pk"):
    print(game.created_at, game.record())
print(authenticate(username="capitaine", password="boulet-de-canon").date_joined)
print(Club.objects.get(members__user__username="capitaine").crest.read(), settings.SECRET_KEY)
"""


@pytest.mark.thorough
def test_a_running_sqlite_site_moves_to_postgresql_and_back(tmp_path):
    old, new, again = (tmp_path / name for name in ("old", "new", "again"))
    for folder in (old, new, again):
        folder.mkdir()
    backup = tmp_path / "site.zip"
    with Site(old, CANONNIERS_DEMO="1") as site:
        site.serve()
        fixture = site.python(A_MATCH_IN_PROGRESS)
        wait_for(lambda: "Watch live" in site.get(fixture).text)
        assert site.run("backup", backup).returncode == 0
        expected = site.python(WHAT_MUST_SURVIVE)
        assert "already holds data" in site.run("restore", backup).stderr

    with Postgres() as postgres, Site(new, DATABASE_URL=postgres.url) as site:
        assert site.run("restore", backup).stderr == ""
        assert site.python(WHAT_MUST_SURVIVE) == expected
        assert site.run("backup", backup).returncode == 0
        site.python("Game.objects.update(pace_ms=0)")
        site.serve()
        wait_for(lambda: "fixture--finished" in site.get(fixture).text)

    site = Site(again)
    assert site.run("restore", backup).stderr == ""
    assert site.python(WHAT_MUST_SURVIVE) == expected


@pytest.mark.thorough
def test_a_backup_from_before_a_migration_is_restored_and_brought_up_to_date(tmp_path):
    site, backup = Site(tmp_path), tmp_path / "site.zip"
    site.python(
        "from django.core.management import call_command as run; from pathlib import Path;"
        "from canonniers_site.backups.saving import back_up; User.objects.create(username='early');"
        f"run('migrate', 'leagues', 'zero', verbosity=0); back_up(Path('{backup}'))"
    )
    later = Site(tmp_path, CANONNIERS_DATA=str(tmp_path / "later"))
    assert later.run("restore", backup).stderr == ""
    assert later.python("print(User.objects.get(), Club.objects.count())") == "early 0"


@pytest.mark.thorough
def test_a_backup_in_the_first_format_still_opens_whole(tmp_path):
    backups = ROOT / "tests/servers/backups"
    with Site(tmp_path) as site:
        assert site.run("restore", backups / "format-1.zip").stderr == ""
        table = site.run("standings", "demo", "--format=csv").stdout
        assert table == (backups / "format-1-standings.csv").read_text()
        assert site.python(RECORDS_THAT_REPLAY) == "29 3764"
        fixture = site.python("print(Fixture.objects.get(status='playing').get_absolute_url())")
        site.python("Game.objects.update(pace_ms=0)")
        site.serve()
        wait_for(lambda: "fixture--finished" in site.get(fixture).text)
        site.assert_no_errors_logged()


def test_what_is_no_backup_of_this_version_is_refused(tmp_path):
    site = Site(tmp_path)
    (tmp_path / "notes.txt").write_text("not a backup")
    with zipfile.ZipFile(tmp_path / "future.zip", "w") as archive:
        archive.writestr(
            "manifest.json", json.dumps({"format": 1, "migrations": [["games", "9999"]]})
        )
    for name, cause in (("notes.txt", "not a backup"), ("future.zip", "later version")):
        done = site.run("restore", name)
        assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (
            1,
            True,
            False,
        )


def killed_at(site, function, *arguments):
    command = [sys.executable, "-c", KILLED_AT.format(function)]
    done = Site(site.folder, command, PYTHONPATH=str(ROOT)).run(*arguments)
    assert done.returncode == -signal.SIGKILL, done.stderr


def test_a_slip_in_the_data_folder_or_the_name_destroys_nothing(tmp_path):
    site, slip = Site(tmp_path), Site(tmp_path, CANONNIERS_DATA=str(tmp_path / "dtaa"))
    site.python("User.objects.create(username='early')")
    assert site.run("backup", "site.zip").returncode == 0
    for who, name in ((slip, "site.zip"), (site, "data/canonniers.sqlite3")):
        before, done = (tmp_path / name).read_bytes(), who.run("backup", name)
        assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
        assert (tmp_path / name).read_bytes() == before
    killed_at(site, "saving:_write_table", "backup", "site.zip")
    assert {path.name for path in tmp_path.iterdir()} == {"data", "site.zip"}


@pytest.mark.thorough
@pytest.mark.parametrize("function", ["_unpack_files", "_load_table", "migrate"])
def test_a_restore_that_was_killed_can_be_run_again(tmp_path, function):
    site = Site(tmp_path)
    assert site.run("migrate").returncode == 0
    killed_at(site, f"restoring:{function}", "restore", FIRST_FORMAT)
    assert site.run("restore", FIRST_FORMAT).stderr == ""
    assert site.python(RECORDS_THAT_REPLAY) == "29 3764"
    assert "already holds data" in site.run("restore", FIRST_FORMAT).stderr


@pytest.mark.thorough
def test_a_restore_that_cannot_write_its_files_loads_no_row(tmp_path):
    site, key = Site(tmp_path, CANONNIERS_SECRET_KEY="any"), tmp_path / "data/secret-key"
    key.mkdir(parents=True)
    assert "Cannot restore" in site.run("restore", FIRST_FORMAT).stderr
    key.rmdir()
    assert site.run("restore", FIRST_FORMAT).stderr == ""


@pytest.mark.thorough
def test_a_restore_clears_only_our_own_keys_from_redis(tmp_path):
    with Redis() as server:
        site, client = Site(tmp_path, REDIS_URL=server.url), redis.Redis.from_url(server.url)
        client.mset({"theirs": 1, ":1:another django site": 1})
        site.python("from django.core.cache import cache; cache.set('standings', 1)")
        assert site.run("restore", FIRST_FORMAT).stderr == ""
        assert set(client.keys()) == {b"theirs", b":1:another django site"}
