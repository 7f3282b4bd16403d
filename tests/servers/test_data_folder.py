"""The data folder is private, has one server, and says so when it cannot be used."""

import os
import stat

import pytest

from tests.support.servers import Site, free_port, program

pytestmark = pytest.mark.slow


def open_to_others(folder):
    return [path for path in (folder, *folder.rglob("*")) if path.stat().st_mode & 0o077]


def test_it_is_private_even_if_the_demo_comes_first(tmp_path):
    assert Site(tmp_path, CANONNIERS_DEMO="1").run("check", umask=0o022).returncode == 0
    assert Site(tmp_path).run("migrate", umask=0o022).returncode == 0
    assert open_to_others(tmp_path / "data") == []


def test_one_that_was_left_open_is_closed_unless_it_is_shared(tmp_path):
    data = tmp_path / "data"
    data.mkdir()
    (data / "canonniers.sqlite3").touch()
    for others, expected in (([], []), (["notes.txt"], [data, data / "notes.txt"])):
        for path in [data / "canonniers.sqlite3", *(data / name for name in others), data]:
            path.touch()
            path.chmod(0o755)
        assert Site(tmp_path).run("check").returncode == 0
        assert open_to_others(data) == expected


def test_a_second_server_says_so_and_stops(tmp_path):
    with Site(tmp_path) as site:
        first = site.serve()
        for command in (("serve", "--port", free_port()), ("runserver", free_port())):
            done = site.run(*command)
            assert (done.returncode, "already running" in done.stderr) == (1, True)
        first.kill()
        first.wait()
        site.serve()


def test_a_read_only_one_gets_one_line(tmp_path):
    site = Site(tmp_path)
    assert site.run("migrate").returncode == 0
    (tmp_path / "data").chmod(stat.S_IRUSR | stat.S_IXUSR)
    if os.geteuid() == 0:  # root may otherwise write anywhere
        site.command = [program("setpriv"), "--bounding-set=-dac_override", *site.command]
    for command in ("serve", "runserver", "standings demo", "backup site.zip"):
        done = site.run(*command.split())
        assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
        assert "Change its permissions" in done.stderr
    assert site.run("pairings", "--teams=2").returncode == 0
