"""What an operator sees: the status page, error pages and the log."""

import logging
import os
import re
import subprocess
from datetime import timedelta
from pathlib import Path

import pytest
import time_machine
from django.test import Client

from canonniers_site import server
from canonniers_site.core.logs import DiscreetFormatter
from canonniers_site.jobs.kinds import kinds
from canonniers_site.jobs.models import Job
from canonniers_site.jobs.running import run
from games.models import Game
from leagues.pages import home
from tests.support.commands import output_of
from tests.support.servers import ROOT
from tests.support.tables import table_of


def troubles(staff):
    return [check.name for check in staff.get("/status/").context["checks"] if not check.is_fine]


def test_the_status_page_tells_of_a_stopped_sweep_and_names_what_is_overdue(
    staff, clock, captain, rival, monkeypatch
):
    monkeypatch.setattr("leagues.pages.status.LONGEST_QUEUE", 10**9)
    game = table_of(captain, rival)
    assert troubles(staff) == []
    clock.outage(minutes=1)
    assert troubles(staff) == ["Last automatic check", "Overdue matches and fixtures"]
    assert game.get_absolute_url() in staff.get("/status/").text


@pytest.mark.django_db(transaction=True)
def test_a_public_site_is_told_when_its_backups_stop(staff, settings, tmp_path):
    settings.IS_PUBLIC, settings.DATA_DIR = True, tmp_path
    assert "Last backup" in troubles(staff)
    output_of("backup", tmp_path / "site.zip")
    assert "Last backup" not in troubles(staff)
    with time_machine.travel(timedelta(days=3)):
        assert "Last backup" in troubles(staff)


@pytest.mark.skipif(not Path("/usr/sbin/runuser").exists(), reason="needs Debian's runuser")
def test_the_wrapper_finds_its_programs_with_crons_short_path(tmp_path):
    (tmp_path / "env").write_text(f"CANONNIERS_DATA={tmp_path}")
    script = (ROOT / "deploy/canonniers").read_text().replace("/etc/canonniers.env", "./env")
    command = ["/bin/sh", "-c", script.replace("-u canonniers", "--version")]
    assert subprocess.run(command, cwd=tmp_path, env={"PATH": "/usr/bin:/bin"}).returncode == 0


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("postgresql://u:a$b@h/db?x=1&y=2", "postgresql://u:a$b@h/db?x=1&y=2"),
        ('"a `b` \\"c\\" $(d) <e>" ', 'a `b` "c" $(d) <e>'),
        (" 'a\\b ==' \r", "a\\b =="),
    ],
)
def test_the_wrapper_reads_the_settings_as_systemd_does(tmp_path, written, meant):
    (tmp_path / "env").write_text(f"# A=1\nCANONNIERS_DATA={tmp_path}\n\nDATABASE_URL={written}")
    script = (ROOT / "deploy/canonniers").read_text().replace("/etc/canonniers.env", "./env")
    command = ["/bin/sh", "-c", re.sub("exec runuser.*", "printenv DATABASE_URL", script)]
    assert subprocess.check_output(command, cwd=tmp_path).decode() == f"{meant}\n"


def test_a_failing_task_names_its_match_once_a_minute(clock, caplog):
    game = table_of("club", "club")
    game.moves.create(number=1, action="but", by="bot")
    Game.objects.update(version=1)
    for seconds in (1, 1, 60):
        clock.outage(seconds=seconds)
        run(kinds()["advance_game"], [game.pk, 1])
    assert caplog.text.count(game.get_absolute_url()) == 2
    assert caplog.text.count("failed: IllegalRecordError") == 2
    assert Job.objects.get().attempts == 3


@pytest.mark.parametrize(
    "line",
    [
        "Internal Server Error: /clubs/a/join/SECRET/",
        "Internal Server Error: /calendars/SECRET.ics",
        "Internal Server Error: /accounts/password/reset/key/1-SECRET/",
        "Internal Server Error: /accounts/confirm-email/SECRET/",
        "IntegrityError\nDETAIL:  Failing row contains (1, SECRET).",
    ],
)
def test_a_log_line_holds_no_key_and_no_row(line):
    written = DiscreetFormatter().format(logging.makeLogRecord({"msg": line}))
    assert written.startswith(line[:14])
    assert "SECRET" not in written


def test_a_crash_gets_a_friendly_page_in_the_readers_language(db, monkeypatch):
    monkeypatch.setattr(home, "render", lambda *arguments: 1 / 0)
    page = Client(raise_request_exception=False).get("/", headers={"Accept-Language": "fr"})
    assert (page.status_code, 'lang="fr"' in page.text) == (500, True)
    assert "ZeroDivision" not in page.text


def test_pages_allow_nothing_inline_or_from_elsewhere(client, db):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert not {"'unsafe-inline'", "'unsafe-eval'", "*"} & set(policy.replace(";", " ").split())


def test_on_a_clubs_network_phones_use_any_name_for_the_machine(db, settings, monkeypatch):
    settings.SITE_URL, settings.ALLOWED_HOSTS = "", ["localhost"]
    phone = Client(enforce_csrf_checks=True, headers={"Host": "192.168.1.20:8000"})
    assert phone.get("/play/").status_code == 400
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(server.uvicorn, "run", lambda *arguments, **options: None)
    server.run("0.0.0.0", 8000)
    token = phone.get("/play/").cookies["csrftoken"]
    data, origin = {"csrfmiddlewaretoken": token.value}, {"Origin": "http://192.168.1.20:8000"}
    assert phone.post("/play/guided/", data, headers=origin).url.startswith("/games/")
    assert not token["secure"]
