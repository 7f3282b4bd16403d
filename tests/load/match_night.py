"""A federation's match night: `.venv/bin/python -m tests.load.match_night --help`."""

import asyncio
import gc
import json
import time
from argparse import ArgumentParser
from contextlib import suppress
from itertools import cycle, islice
from statistics import quantiles
from tempfile import TemporaryDirectory

import uvloop

from tests.load.crowd import Party, a_few_at_a_time, until
from tests.load.deployment import Deployment
from tests.load.phones import Phone
from tests.support.servers import ROOT

ON_STANDINGS = 0.2
"""The share of spectators who follow a league's table instead of a match."""
LONGEST_HEAD_START = 16
# People come over ten minutes. Here they come at once, so their arrival is made old news.
# It is not in `federation`, since `--checkout` uses that of the other version.
ALREADY_SEEN = """
from leagues.models import Attendance, Fixture, RosterPlace
Attendance.objects.bulk_create([
    Attendance(fixture=fixture, member_id=place.member_id, seen_at=fixture.starts_at)
    for fixture in Fixture.objects.filter(status="open")
    for place in RosterPlace.objects.filter(entry__in=[fixture.home_id, fixture.away_id])
])
"""


def report(name, figure):
    print(f"{name:52}{figure}", flush=True)


def report_errors(name):
    errors = Phone.errors.copy()
    report(name, dict(errors) or "none")
    Phone.errors.clear()
    return errors.total()


def report_delays(whom, seconds):
    """Gives the 95th percentile."""
    if len(seconds) < 2:
        return None
    cuts = [round(1000 * cut) for cut in quantiles(seconds, n=100)]
    report(f"ms to {whom}: p50, p95, p99", f"{cuts[49]}, {cuts[94]}, {cuts[98]}")
    return cuts[94]


async def start(site, parties):
    report("all tables open, after", f"{await site.ask('open_tables'):.1f} s")
    await asyncio.to_thread(site.python, ALREADY_SEEN)
    await a_few_at_a_time((party.arrive() for party in parties), 3)
    await asyncio.sleep(5)
    kick_off = asyncio.create_task(site.ask("kick_off"))
    await until(lambda: all(party.is_seated for party in parties), 600)
    seated_at, (due, dealt) = time.time(), await kick_off
    report("all dice thrown, after", f"{dealt:.1f} s")
    report("every player's page at its table, after", f"{seated_at - due:.1f} s")
    return {
        "seated_after_s": round(seated_at - due, 1),
        "errors": report_errors("errors until then"),
    }


async def spread_out(parties):
    """Play flat out to different stages, since the first moves cost less than the others."""
    ahead = [party.rng.randrange(LONGEST_HEAD_START) for party in parties]
    started = time.monotonic()
    for step in range(LONGEST_HEAD_START):
        busy = (
            each for each, far in zip(parties, ahead, strict=True) if step < far or step % 8 == 0
        )
        await a_few_at_a_time(party.act() for party in busy)
        await until(lambda: not any(party.undelivered for party in parties))
    moves = sum(len(party.acknowledged) for party in parties)
    report("moves a second, flat out and unwatched", f"{moves / (time.monotonic() - started):.0f}")


async def fill_the_stands(parties, fixtures, spectators):
    places = enumerate(islice(cycle(zip(parties, fixtures, strict=True)), spectators))
    await a_few_at_a_time(
        party.add_spectator(fixture["league"] if n < ON_STANDINGS * spectators else None)
        for n, (party, fixture) in places
    )


async def play(site, parties, pace, seconds):
    def pause():
        """Those still playing make up for those who have finished."""
        return pace * playing / len(parties)

    print(f"With an action every {pace} s")
    playing = sum(not party.is_over for party in parties)
    matches = [asyncio.create_task(party.play(pause)) for party in parties]
    await asyncio.sleep(pace)
    for party in parties:
        party.delays.clear()
        party.spectators_delays.clear()
    Phone.updates.clear()
    before, started = site.cpu_seconds(), time.monotonic()
    for _ in range(seconds):
        playing = sum(not match.done() for match in matches)
        await asyncio.sleep(1)
    used, seconds = site.cpu_seconds() - before, time.monotonic() - started
    for party in parties:
        party.stops = True
    await asyncio.gather(*matches)
    with suppress(TimeoutError):
        await until(lambda: not any(party.undelivered for party in parties), 30)
    delays = [delay for party in parties for delay in party.delays]
    watched = [each for party in parties for each in party.spectators_delays]
    lost = sum(party.undelivered for party in parties)
    costs = {role: round(1000 * cpu / len(delays), 2) for role, cpu in used.most_common()}
    figures = {
        "moves_per_second": round(len(delays) / seconds, 1),
        "p95_ms": report_delays("every other seat", delays),
        "spectators_p95_ms": report_delays("a spectator", watched),
        "web_cpu_ms_per_move": costs["web"],
        "cpu_ms_per_move": costs,
        "bytes_per_update": round(Phone.updates["bytes"] / Phone.updates["tables"]),
    }
    report("moves a second", figures["moves_per_second"])
    report("matches that have ended", len(parties) - playing)
    report("moves that never reached a seat", lost)
    report("ms of CPU for a move", ", ".join(f"{role} {ms}" for role, ms in costs.items() if ms))
    report("bytes for an update", figures["bytes_per_update"])
    return figures | {"errors": lost + report_errors("errors")}


async def main(options):
    shape = {name: getattr(options, name) for name in ("plain", "apart", "checkout")}
    with TemporaryDirectory() as folder, Deployment(folder, **shape) as site:
        fixtures = await site.ask("found", options.tables, 60)
        site.launch()
        await site.ask("await_forecasts")
        parties = [Party(site.port, fixture) for fixture in fixtures]
        kick_off = await start(site, parties)
        await spread_out(parties)
        await fill_the_stands(parties, fixtures, options.spectators)
        gc.freeze()  # or going through every phone again would count as a delay
        periods = [await play(site, parties, pace, options.seconds) for pace in options.pace]
        acknowledged = [move for party in parties for move in party.acknowledged]
        faults = await site.ask("audit", acknowledged)
        tracebacks = site.log.read_text().count("Traceback")
        report("faults in the records", faults[:5] or "none")
        report("tracebacks in the log", tracebacks)
    if options.json:
        errors = sum(each["errors"] for each in (kick_off, *periods)) + len(faults) + tracebacks
        print(json.dumps(kick_off | periods[-1] | {"errors": errors}))


if __name__ == "__main__":
    parser = ArgumentParser(description="Starts its own servers on loopback, and stops by itself.")
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--spectators", type=int, default=1000)
    parser.add_argument(
        "--pace", type=float, default=[4], nargs="+", help="seconds between actions"
    )
    parser.add_argument("--seconds", type=int, default=40, help="how long to measure")
    parser.add_argument("--plain", action="store_true", help="one process and SQLite, as ./run")
    parser.add_argument("--apart", action="store_true", help="two web servers behind Caddy")
    parser.add_argument("--checkout", default=ROOT, help="of another version, to compare with")
    parser.add_argument("--json", action="store_true", help="end with a line of the last figures")
    gc.set_threshold(50_000)
    uvloop.run(main(parser.parse_args()))
