"""What we assume of mail servers, Celery, Redis, proxies and the machine."""

import base64
import errno
import os
import re
import socketserver
import subprocess
import threading
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import Mock

import pytest
import time_machine
from django.core.mail import get_connection
from django.db import connection
from django.test import Client
from kombu.exceptions import OperationalError

from canonniers_site import server, service_urls
from canonniers_site.celery import app
from canonniers_site.jobs.beat import Scheduler
from games.services import outages
from tests.support.pages import browser_of
from tests.support.servers import ROOT, free_port
from tests.support.tables import table_of


def test_beat_goes_on_through_the_hour_that_is_repeated():
    with time_machine.travel(datetime(2027, 10, 31, 0, 59, 59, tzinfo=UTC), tick=False) as clock:
        entry = Scheduler(app).schedule["advance_game"]
        clock.shift(2)
        assert entry.is_due().is_due


def test_healthz_fails_after_a_minute_with_no_sweep(clock, client):
    clock.settle()
    assert client.get("/healthz").text == "ok\n"
    for _ in range(21):
        clock.traveller.shift(3)
        outages.note_serving()
    assert (client.get("/healthz").status_code, client.get("/healthz").text) == (503, "no sweep\n")


def test_healthz_fails_when_nothing_can_be_written(clock, client, monkeypatch):
    clock.settle()
    clock.traveller.shift(20)
    assert client.get("/healthz").text == "nothing can be saved\n"
    monkeypatch.setattr("shutil.disk_usage", lambda folder: Mock(free=0))
    assert (client.get("/healthz").status_code, client.get("/healthz").text) == (503, "disk full\n")


@pytest.mark.django_db(transaction=True)
def test_a_player_is_told_that_the_disk_is_full(captain, rival, monkeypatch):
    def overflow(*arguments):
        if connection.vendor != "sqlite":
            raise OSError(errno.ENOSPC, "No space left on device")
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA max_page_count = 1")  # as many as it has now
            cursor.execute("CREATE TABLE filler AS SELECT zeroblob(200000000)")

    monkeypatch.setattr("games.services.breaks.resign", overflow)
    url = f"{table_of(captain, rival).get_absolute_url()}resign/"
    answer = browser_of(captain, raise_request_exception=False).post(url)
    connection.close()
    assert answer.status_code == 503
    assert ["disk is full" in each for each in (answer.text, answer["HX-Trigger"])] == [True, True]


def test_a_worker_tries_for_redis_every_second(monkeypatch):
    waits = []
    monkeypatch.setattr("kombu.utils.functional.sleep", lambda seconds: None)
    broker = app.connection_for_read(f"redis://127.0.0.1:{free_port()}", transport_options={})
    with pytest.raises(OperationalError):
        broker.ensure_connection(lambda error, interval: waits.append(interval), 20)
    assert set(waits) == {1}


def test_an_idle_connection_outlasts_caddys_use_of_it(settings, monkeypatch):
    monkeypatch.setattr(server, "_allow_many_connections", lambda: None)
    assert server.prepare("127.0.0.1", 8000)["timeout_keep_alive"] > 120


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtps://u:p@host:465", (465, True, False)),
        ("smtps://u:p@host", (465, True, False)),
        ("smtps://u:p@host:587", (587, False, True)),
        ("smtp+tls://u:p@host:587", (587, False, True)),
    ],
)
def test_port_465_is_encrypted_from_the_first_byte(url, expected):
    found = service_urls.mail_settings(url)
    assert (
        tuple(found.get(f"EMAIL_{each}", False) for each in ("PORT", "USE_SSL", "USE_TLS"))
        == expected
    )


def test_an_accented_mail_password_is_sent_as_utf_8():
    heard = []

    class MailServer(socketserver.StreamRequestHandler):
        def handle(self):
            for reply in (b"220 Hello", b"250-Hello\r\n250 AUTH PLAIN", b"235 Fine", b"221 Bye"):
                self.wfile.write(reply + b"\r\n")
                heard.append(self.rfile.readline())

    with socketserver.TCPServer(("127.0.0.1", 0), MailServer) as mail_server:
        threading.Thread(target=mail_server.handle_request, daemon=True).start()
        found = service_urls.mail_settings(
            f"smtp://u:été@127.0.0.1:{mail_server.server_address[1]}"
        )
        names = {
            "host": "HOST",
            "port": "PORT",
            "username": "HOST_USER",
            "password": "HOST_PASSWORD",
        }
        with get_connection(
            found["EMAIL_BACKEND"], **{k: found[f"EMAIL_{v}"] for k, v in names.items()}
        ):
            assert base64.b64decode(heard[1].split()[-1]).decode() == "\0u\0été"


def test_sending_the_link_again_too_soon_says_so(db):
    client, email = Client(), "odile@example.org"
    client.post(
        "/accounts/signup/", {"username": "odile", "email": email, "password1": "un à zéro!"}
    )
    page = client.post("/accounts/email/", {"action_send": "", "email": email}, follow=True)
    assert "Not sent: we send one link in three minutes" in page.text


FAKE_PYTHON = """#!/bin/sh
case $1 in
  -c) echo {version} ;;
  -m) if [ "$2" = venv ]; then mkdir -p "$4/bin"; cp "$0" "$4/bin/python"; cp "$0" "$4/bin/pip"
      else exit {pip}; fi ;;
  *) echo "served by {version}" ;;
esac
"""


def test_run_passes_over_a_python_that_has_no_wheels(tmp_path):
    for name in ("run", "requirements.txt"):
        (tmp_path / name).write_bytes((ROOT / name).read_bytes())
    for name, version, pip in (("python3", "3.99.0", 1), ("python3.13", "3.13.0", 0)):
        Path(tmp_path, name).write_text(FAKE_PYTHON.format(version=version, pip=pip))
        Path(tmp_path, name).chmod(0o700)
    path = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    done = subprocess.run(["sh", tmp_path / "run"], env=path, capture_output=True, text=True)
    assert re.fullmatch(r"served by 3\.13\.0\n", done.stdout)
