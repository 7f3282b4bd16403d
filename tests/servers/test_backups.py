import json
import zipfile

import pytest

from tests.support.servers import ROOT, Postgres, Site, wait_for

pytestmark = pytest.mark.slow

A_MATCH_IN_PROGRESS = """
from leagues.services import crests
fixture = Fixture.objects.get(status="playing")
club = Club.objects.get(kind="registered")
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
from leagues.services import exports, standings
print(exports.standings(standings.compute(Competition.objects.get(slug="demo"))))
for game in Game.objects.filter(status="over").order_by("pk"):
    print(game.created_at, game.record())
print(authenticate(username="capitaine", password="boulet-de-canon").date_joined)
print(Club.objects.get(kind="registered").crest.read(), settings.SECRET_KEY)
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
        "from canonniers_site.backups import back_up; User.objects.create(username='early');"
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
