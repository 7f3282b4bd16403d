"""Times moves while one person does the heaviest things that the limits allow.

`.venv/bin/python -m tests.load.heavy_work [--plain] [--teams N] [--only WORDS]`

It exits with 1 if a move failed or waited over half a second, or a process took over 400 MB.
"""

import argparse
import html
import io
import json
import re
import sys
import tempfile
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import httpx
import openpyxl
from PIL import Image

from tests.load.deployment import Deployment
from tests.load.tables_and_imports import season_file

TABLES, BETWEEN_MOVES = 4, 0.3
LONGEST_WAIT_MS, MOST_MB = 500, 400
WARM_UP_SECONDS = 15  # the workers are still starting, and take both cores
CSRF = "x" * 32

SET_UP = """
import json, secrets
from django.test import Client
from games.services import tables
def session(user):
    client = Client(); client.force_login(user); return client.cookies["sessionid"].value
users = [User.objects.create(username=f"player{n}") for n in range(2 * %d + 1)]
keys = {}
for one, other in zip(users[1::2], users[2::2]):
    pairs = ([Seat(user=one), Seat(user=other)] for _ in range(40))
    games = [tables.open_table(seats, kind="friendly", turn_seconds=0) for seats in pairs]
    for game in games: tables.deal(game)
    keys[session(one), session(other)] = [game.key for game in games]
Game.objects.update(due_at=None, on_clock=False)
print(json.dumps([session(users[0]), list(keys.items())]))
"""


def browser(site, session=""):
    cookies = {"csrftoken": CSRF, "sessionid": session}
    options = {"headers": {"X-CSRFToken": CSRF}, "timeout": 600, "trust_env": False}
    return httpx.Client(base_url=site.url, cookies=cookies, **options)


def play(site, sessions, keys, waits, stop):
    """Two people who lay the first card that they may. A failed move counts as endless."""
    seats, htmx = [browser(site, each) for each in sessions], {"HX-Request": "true"}
    for key in keys:
        page = ""
        while not stop.is_set() and 'data-status="over"' not in page:
            for seat in seats:
                started = time.monotonic()
                page = seat.get(f"/games/{key}/", headers=htmx).text
                waits.append(time.monotonic() - started)
                while action := re.search(r'name="action" value="([^"]+)"', page):
                    move = {"action": action[1], "version": re.search(r'version="(\d+)"', page)[1]}
                    started = time.monotonic()
                    answer = seat.post(f"/games/{key}/move/", data=move, headers=htmx)
                    waits.append(time.monotonic() - started if answer.is_success else float("inf"))
                    page = answer.text
                    time.sleep(BETWEEN_MOVES)


def empty_cells(rows=99_000, columns=40):
    book, out = io.BytesIO(), io.BytesIO()
    workbook = openpyxl.Workbook()
    workbook.active.append(["home", "away"])
    workbook.active.append(["A", "B"])
    workbook.save(book)
    filler = (b"<row>" + b'<c s="0"/>' * columns + b"</row>") * rows
    with zipfile.ZipFile(book) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", filler + b"</sheetData>"))
    return out.getvalue()


class Organiser:
    def __init__(self, site, session, teams):
        self.site, self.client, self.teams = site, browser(site, session), teams

    def get(self, url):
        return self.client.get(url, follow_redirects=True).raise_for_status()

    def post(self, url, files=None, **data):
        answer = self.client.post(url, data=data, files=files)
        assert answer.status_code == 302, re.findall(r"errorlist.*", answer.text) or answer
        return answer.headers["Location"]

    def confirm(self, url, **data):
        page = self.client.post(url, data=data).text
        self.post(url, **data, previewed=re.search(r'name="previewed" value="(\w+)"', page)[1])

    def upload(self, url, data):
        upload = self.post(url, {"file": ("season", data)}, name=f"{len(data)}", listed="on")
        assert "Import everything" in self.get(upload).text
        self.post(upload, press="save")
        while (answer := self.client.get(upload)).status_code != 302:
            assert "Nothing has been saved" not in answer.text, html.unescape(answer.text)
            time.sleep(0.5)
        return answer.headers["Location"]

    def type_in_the_most_teams(self):
        day = "2090-01-01"
        settings = {"format": "league", "legs": 2, "venue": "in_person", "team_size": 1}
        calendar = {"first_date": day, "kick_off": "20:30", "time_zone": "Europe/Paris"}
        self.drawn = self.post("/competitions/new/", name="Drawn", **settings, **calendar)
        self.site.python("Competition.objects.update(entry_limit=256)")
        names = "\n".join(f"Typed {n}" for n in range(min(self.teams, 256)))
        self.post(f"{self.drawn}teams/type-in/", clubs=names)

    def preview_their_draw(self):
        page = self.get(f"{self.drawn}draw/").text
        assert len(page) < 1_000_000
        self.draw = dict(re.findall(r'name="(seed|previewed)" value="(\w+)"', page))

    def publish_it(self):
        self.post(f"{self.drawn}draw/", **self.draw)

    def withdraw_a_team(self):
        self.confirm(
            re.search(r'[^"]+/withdraw/', self.get(f"{self.drawn}teams/").text)[0], fate="void"
        )

    def poll_its_feed(self):
        for _poll in range(8):
            self.get(f"{self.drawn}calendar.ics")

    def delete_it(self):
        assert self.post(f"{self.drawn}delete/") == "/competitions/"

    def import_the_most_rows(self):
        self.league = self.upload("/competitions/import/", season_file(self.teams))

    def download_them_eight_times_at_once(self):
        def download(name):
            return browser(self.site).get(self.league + name).raise_for_status().content

        with ThreadPoolExecutor(8) as visitors:
            files = list(visitors.map(download, ["fixtures.csv"] * 8))
        assert files[0].count(b"\n") == self.teams * (self.teams - 1) + 1

    def read_their_tables(self):
        with ThreadPoolExecutor(8) as visitors:
            list(
                visitors.map(self.get, [f"{self.league}?after={self.teams + n}" for n in range(8)])
            )
        assert len(self.get("/clubs/club-1/").content) < 100_000

    def import_them_again_with_a_correction(self):
        lines = season_file(self.teams).splitlines()
        lines[1] = lines[1][:-3] + b"9,9"
        self.upload(f"{self.league}import/", b"\n".join(lines))

    def change_their_points(self):
        points = {"win_points": 2, "draw_points": 1, "loss_points": 0, "forfeit_points": 0}
        self.confirm(f"{self.league}settings/points/", **points, forfeit_goals=3)

    def import_a_workbook_of_empty_cells(self):
        self.upload("/competitions/import/", empty_cells(rows=300 * self.teams))

    def upload_the_largest_crest(self):
        picture, side = io.BytesIO(), min(7070, 30 * self.teams)
        Image.new("RGBA", (side, side), "red").save(picture, "PNG")
        club = self.post(
            "/clubs/new/", name="A", town="B", main_colour="#000000", second_colour="#ffffff"
        )
        self.post(f"{club}crest/", {"picture": ("crest.png", picture.getvalue())})


JOBS = [name for name in vars(Organiser) if "_" in name.strip("_")]


def peak_mb(site):
    """Of the hungriest of the site's processes, since the last call."""
    ours, peak = {process.pid for process in site.processes.values()}, 0
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError, KeyError):
            fields = dict(line.split(":", 1) for line in status.read_text().splitlines())
            if ours & {int(fields["Pid"]), int(fields["PPid"])}:
                peak = max(peak, int(fields["VmHWM"].split()[0]) // 1024)
                status.with_name("clear_refs").write_text("5")
    return peak


def measure(site, teams, only=""):
    """Yields each job's name, its seconds, the moves' waits in ms, and the peak in MB."""
    session, tables = json.loads(site.python(SET_UP % TABLES))
    site.launch()
    organiser, waits, stop = Organiser(site, session, teams), [], threading.Event()
    with ThreadPoolExecutor(TABLES + 1) as threads:
        playing = [threads.submit(play, site, *table, waits, stop) for table in tables]
        try:
            time.sleep(WARM_UP_SECONDS)
            for job in (job for job in JOBS if re.search(only, job)):
                peak_mb(site)
                started, first = time.monotonic(), len(waits)
                working, peak = threads.submit(getattr(organiser, job)), 0
                while wait([working], 0.2).not_done:
                    peak = max(peak, peak_mb(site))
                working.result()
                seconds = time.monotonic() - started
                time.sleep(1)
                assert not any(each.done() for each in playing), [
                    each.result(0) for each in playing
                ]
                yield (
                    job.replace("_", " "),
                    seconds,
                    [1000 * each for each in waits[first:]],
                    max(peak, peak_mb(site)),
                )
        finally:
            stop.set()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plain", action="store_true", help="as ./run: one process, on SQLite")
    parser.add_argument("--teams", type=int, default=316, help="316 make 99,540 rows")
    parser.add_argument("--only", default="", help="a pattern for the jobs' names")
    options, is_met = parser.parse_args(), True
    with tempfile.TemporaryDirectory() as folder, Deployment(folder, plain=options.plain) as site:
        for job, seconds, waits, mb in measure(site, options.teams, options.only):
            moves = f"slowest of {len(waits):4} {max(waits):5.0f} ms"
            print(f"{job:40} {seconds:6.1f} s   {moves} {mb:5} MB", flush=True)
            is_met &= max(waits) <= LONGEST_WAIT_MS and mb <= MOST_MB
        site.assert_no_errors_logged()
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
