"""The people at one fixture: they wait for it, play it and watch it."""

import asyncio
import re
import time
from random import Random

from tests.load.phones import Phone

LEGAL = re.compile(rb'name="action" value="([^"]+)"')


class Party:
    def __init__(self, port, fixture):
        self.fixture, self.rng = fixture["path"], Random(fixture["path"])
        self.players = [Phone(port, key, self.language()) for key in fixture["sessions"]]
        for phone in self.players:
            phone.on_update = self._note
        self.port, self.spectators = port, []
        self.acknowledged = []
        """The table, number and action of each move that the site said it had taken."""
        self.delays = []
        """For each move, the seconds from its sending until the last other seat had it."""
        self.spectators_delays = []
        """The same until each spectator of the match had it."""
        self._awaited, self._sent_at, self._seen = {}, {}, {}

    def language(self):
        return self.rng.choice(["fr", "fr", "en"])

    async def arrive(self):
        """They stay until their pages have settled, as people come over ten minutes."""
        await asyncio.gather(*(phone.open(self.fixture) for phone in self.players))
        await until(lambda: all(phone.is_settled for phone in self.players))

    async def add_spectator(self, path=None):
        self.spectators.append(Phone(self.port, language=self.language()))
        await self.spectators[-1].open(path or self.players[0].path)
        self.spectators[-1].hang_up()
        self._seen[self.spectators[-1]] = self.spectators[-1].version
        self.spectators[-1].on_update = self._note_spectator

    @property
    def is_seated(self):
        return all(phone.path.startswith("/games/") for phone in self.players)

    @property
    def is_over(self):
        return any(b'id="full-time"' in phone.page for phone in self.players)

    @property
    def undelivered(self):
        return len(self._awaited)

    async def act(self):
        """Whoever sees that it is their turn taps one of their cards."""
        phone = max(self.players, key=lambda each: (each.version, b"data-my-turn" in each.page))
        if b'id="toss"' in phone.page:
            await phone.press("sides", colour="vert")
        elif legal := LEGAL.findall(phone.page):
            # A move that got no answer is tried again as it was, since it may have been taken.
            version = phone.version
            action = Random(f"{self.fixture}{version}").choice(legal).decode()
            self._awaited.setdefault(version, (time.monotonic(), set(self.players) - {phone}))
            self._sent_at.setdefault(version, time.monotonic())
            if await phone.press("move", version=version, action=action):
                self.acknowledged.append((phone.path, version + 1, action))

    async def play(self, pause):
        """`pause` gives the seconds between two actions."""
        self.stops = False
        await asyncio.sleep(self.rng.uniform(0, pause()))
        while not (self.is_over or self.stops):
            await asyncio.gather(self.act(), asyncio.sleep(pause()))

    def _note(self, phone):
        for version, (sent_at, others) in list(self._awaited.items()):
            if phone.version > version:
                others.discard(phone)
                if not others:
                    self.delays.append(time.monotonic() - sent_at)
                    del self._awaited[version]

    def _note_spectator(self, phone):
        news = self._sent_at.keys() & range(self._seen[phone], phone.version)
        self.spectators_delays += [time.monotonic() - self._sent_at[each] for each in news]
        self._seen[phone] = phone.version


async def until(condition, seconds=120):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.02)


async def a_few_at_a_time(jobs, at_once=6):
    jobs = iter(jobs)

    async def work():
        for job in jobs:
            await job

    await asyncio.gather(*(work() for _ in range(at_once)))
