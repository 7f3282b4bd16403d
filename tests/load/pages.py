"""The standings page and idle spectators: `.venv/bin/python -m tests.load.pages [--plain]`."""

import asyncio
import re
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

import uvloop

from tests.load.crowd import Party, a_few_at_a_time, until
from tests.load.deployment import Deployment
from tests.load.match_night import report, report_errors
from tests.load.phones import Phone

STANDINGS, TRIVIAL = "/competitions/season/", "/robots.txt"
RESULTS, SPECTATORS, CLIENTS, SECONDS, ROUNDS = 9, 2000, 64, 2, 7


async def requests_a_second(site, path):
    async def ask():
        phone, count = Phone(site.port), 0
        while time.monotonic() < deadline:
            count += bool(await phone.request(path))
        phone.hang_up()
        return count

    deadline = time.monotonic() + SECONDS
    return sum(await asyncio.gather(*(ask() for _ in range(CLIENTS)))) / SECONDS


async def compare_with_a_trivial_view(site):
    rates = {path: [] for path in (TRIVIAL, "/healthz", STANDINGS)}
    for _ in range(ROUNDS):
        for path, measured in rates.items():
            measured.append(await requests_a_second(site, path))
    for path, measured in rates.items():
        ratio = median(measured) / median(rates[TRIVIAL])
        report(f"{path}, requests a second", f"{median(measured):.0f} ({ratio:.2f} × trivial)")


async def time_first_requests(site):
    phone, times = Phone(site.port), []
    for _ in range(RESULTS):
        before = await phone.request(STANDINGS)
        await site.ask("add_a_result")
        started = time.monotonic()
        after = await phone.request(STANDINGS)
        times.append(1000 * (time.monotonic() - started))
        assert after.body != before.body
    report("first after a result: median, worst", f"{median(times):.0f} ms, {max(times):.0f} ms")


async def weigh_spectators(site, fixture):
    async def resources():
        status = "".join((each / "status").read_text() for each in site.web_processes())
        used = [sum(map(int, re.findall(rf"{of}:\s+(\d+)", status))) for of in ("VmRSS", "Threads")]
        return [*used, 0 if site.plain else await site.ask("count_connections")]

    async def add(count):
        await a_few_at_a_time((party.add_spectator() for _ in range(count)), CLIENTS)
        await until(lambda: all(phone.listening for phone in party.spectators))
        return await resources()

    party = Party(site.port, fixture)
    await site.ask("open_tables")
    await party.arrive()
    await site.ask("kick_off")
    await until(lambda: party.is_seated)
    before = await add(300)  # so that every thread has started and connected
    memory, threads, connections = map(int.__sub__, await add(SPECTATORS), before)
    report("an idle spectator", f"{memory / SPECTATORS:.1f} KB")
    report(f"threads and connections for {SPECTATORS} more", f"{threads:+}, {connections:+}")


async def main():
    with TemporaryDirectory() as folder, Deployment(folder, plain="--plain" in sys.argv) as site:
        (fixture,) = await site.ask("found", 1)
        await site.ask("play_a_season", RESULTS + 1)
        site.launch()
        await site.ask("await_forecasts")
        await compare_with_a_trivial_view(site)
        await time_first_requests(site)
        await weigh_spectators(site, fixture)
        report_errors("errors")


if __name__ == "__main__":
    uvloop.run(main())
