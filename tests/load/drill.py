"""Breaks each part of the site while matches run: `.venv/bin/python -m tests.load.drill --help`.

It exits with 1 unless nothing is lost.
"""

import asyncio
import os
import signal
import sys
from argparse import ArgumentParser
from tempfile import TemporaryDirectory

import uvloop

from tests.load.crowd import Party, until
from tests.load.deployment import Deployment

TURN_SECONDS = 15
LONGER_THAN_A_TURN = TURN_SECONDS + 1


class Night:
    def __init__(self, site, fixtures, short):
        self.site, self.pause = site, 2.5
        self.parties = [Party(site.port, fixture) for fixture in fixtures]
        self.a_while = 1 if short else LONGER_THAN_A_TURN

    @property
    def acknowledged(self):
        return [move for party in self.parties for move in party.acknowledged]

    async def see_people_move(self):
        """At every table that is still in play, a move must get through to the other seats."""
        before = {party: len(party.delays) for party in self.parties}
        await until(lambda: all(len(p.delays) > n or p.is_over for p, n in before.items()), 60)
        assert not all(party.is_over for party in before), "no match was left to disturb"

    async def see_bots_move(self):
        before = await self.site.ask("count_bot_moves")
        async with asyncio.timeout(60):
            while await self.site.ask("count_bot_moves") == before:
                await asyncio.sleep(0.5)

    async def restart(self, *roles, after):
        for role in roles:
            self.site.kill(role)
        await asyncio.sleep(after)
        await asyncio.to_thread(self.site.launch, *roles)

    async def check(self, step):
        wrong = await self.site.ask("audit", self.acknowledged)
        print(f"{step:24}{len(self.acknowledged):6} moves  {wrong or 'nothing lost'}", flush=True)
        if wrong:
            sys.exit(1)


async def kill_the_workers(night):
    await night.restart("clocks", "more clocks", after=night.a_while)


async def kill_a_web_process(night):
    if len(night.site.web) > 1:
        await night.restart("other web", after=night.a_while)
    else:  # uvicorn starts another
        os.kill(int(night.site.web_processes()[0].name), signal.SIGKILL)


async def kill_the_web_server(night):
    await night.restart(*night.site.web, after=LONGER_THAN_A_TURN)


async def kill_beat(night):
    await night.restart("beat", after=night.a_while)


async def restart_redis_empty(night):
    night.site.redis.kill()
    await asyncio.sleep(night.a_while)
    await night.see_people_move()
    await asyncio.to_thread(night.site.redis.start)


async def freeze_redis(night):
    night.site.redis.process.send_signal(signal.SIGSTOP)
    await asyncio.sleep(night.a_while)
    await night.see_people_move()
    night.site.redis.process.send_signal(signal.SIGCONT)


async def crash_postgresql(night):
    night.site.postgres.kill()
    await asyncio.sleep(night.a_while)
    await asyncio.to_thread(night.site.postgres.start)


FAULTS = [
    kill_the_workers,
    kill_a_web_process,
    kill_the_web_server,
    kill_beat,
    restart_redis_empty,
    freeze_redis,
    crash_postgresql,
]


async def drill(faults, options, *, plain):
    shape = {"plain": plain, "apart": options.apart and not plain}
    with TemporaryDirectory() as folder, Deployment(folder, **shape) as site:
        night = Night(site, await site.ask("found", options.tables, TURN_SECONDS), options.short)
        await site.ask("add_robots", 4)
        broken = await site.ask("add_a_broken_match")
        site.env["CANONNIERS_BOT_PACE_MS"] = "4000"  # so that their matches outlast the faults
        site.launch()
        await site.ask("open_tables")
        await asyncio.gather(*(party.arrive() for party in night.parties))
        matches = asyncio.gather(*(party.play(lambda: night.pause) for party in night.parties))
        await site.ask("kick_off")
        await night.see_people_move()
        for fault in faults:
            await fault(night)
            await asyncio.gather(night.see_people_move(), night.see_bots_move())
            await night.check(fault.__name__.replace("_", " "))
        night.pause = 0.003 * options.tables
        await site.ask("hurry_the_bots")
        async with asyncio.timeout(300):
            await matches
            while await site.ask("count_unfinished"):
                await asyncio.sleep(0.5)
        await night.check("every match is over")
        assert f"the match /games/{broken}/ failed" in site.log.read_text()
        for party in night.parties:
            for phone in party.players:
                phone.close()


async def main(options):
    print("On PostgreSQL and Redis")
    await drill(FAULTS, options, plain=False)
    print("On plain ./run")
    await drill([kill_the_web_server], options, plain=True)


if __name__ == "__main__":
    parser = ArgumentParser(description="Starts its own servers on loopback, and stops by itself.")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--short", action="store_true", help="mend most faults after a second")
    parser.add_argument("--apart", action="store_true", help="two web servers behind Caddy")
    uvloop.run(main(parser.parse_args()))
