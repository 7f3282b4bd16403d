"""Thousands of browsers in one process. Each does what live.js does, as cheaply as it can."""

import asyncio
import re
import time
from collections import Counter
from contextlib import suppress
from random import uniform
from typing import NamedTuple
from urllib.parse import urlencode

CSRF = "x" * 32
BROKEN = (OSError, asyncio.IncompleteReadError, TimeoutError)
PATIENCE, SILENCE, POLL_WITHOUT_STREAM, POLL_WITH_STREAM, CHECK_IN = 10, 40, 3, 120, 30
STREAM_IS_LATE = 1


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes


class Phone:
    errors = Counter()
    """Every failed request of every phone, by cause."""

    def __init__(self, port, session="", language="fr"):
        self.port, self.language = port, language
        self.cookies = f"csrftoken={CSRF}; time_zone=Europe/Paris"
        self.cookies += f"; sessionid={session}" if session else ""
        self.path, self.page, self.version = "", b"", -1
        self.on_update = lambda phone: None
        self.listening = False
        self._idle, self._tasks = [], []
        self._stale, self._shown_at = asyncio.Event(), 0

    async def request(self, path, form=None, **headers):
        """None if it fails. Like a browser, it tries again when a kept connection has closed."""
        while True:
            kept = self._idle.pop() if self._idle else None
            try:
                async with asyncio.timeout(PATIENCE):
                    link = kept or await asyncio.open_connection("127.0.0.1", self.port)
                    status, heads = await self._send(link, path, form, headers)
                    body = await link[0].readexactly(int(heads.get("content-length", 0)))
            except BROKEN as error:
                if kept and not isinstance(error, TimeoutError):
                    kept[1].close()
                    continue
                self.errors[type(error).__name__] += 1
                return None
            self._idle.append(link)
            if status >= 400:
                self.errors[status] += 1
                return None
            return Answer(status, heads, body)

    async def open(self, path):
        """Load a page, and keep it up to date until another is opened."""
        self.close()
        while not (answer := await self.request(path)):
            await asyncio.sleep(1)
        self.path, self.version = path, -1
        self._show(answer.body)
        stream = re.search(rb'data-stream="([^"]+)"', answer.body)[1].decode()
        jobs = self._listen(stream), self._refresh(), self._check_in()
        self._tasks = [asyncio.create_task(job) for job in jobs]

    def close(self):
        for task in self._tasks:
            if task is not asyncio.current_task():
                task.cancel()

    def hang_up(self):
        """Drop the connections that are kept for further requests."""
        while self._idle:
            self._idle.pop()[1].close()

    async def press(self, button, **form):
        headers = {"HX_Request": "true"} | ({"X_Listening": "true"} if self.listening else {})
        answer = await self.request(f"{self.path}{button}/", form, **headers)
        if answer and answer.body:
            self._show(answer.body)
        elif answer and (version := form.get("version")) is not None:
            asyncio.get_running_loop().call_later(
                STREAM_IS_LATE, lambda: self.version == version and self._stale.set()
            )
        return answer

    def _show(self, page):
        found = re.search(rb'data-version="(\d+)"', page)
        version = int(found[1]) if found else -1
        if version >= self.version:
            self.page, self.version, self._shown_at = page, version, time.monotonic()
            self.on_update(self)

    async def _send(self, link, path, form, headers):
        reader, writer = link
        body = "" if form is None else urlencode(form | {"csrfmiddlewaretoken": CSRF})
        lines = [
            f"{'GET' if form is None else 'POST'} {path} HTTP/1.1",
            f"Host: 127.0.0.1:{self.port}",
            f"Accept-Language: {self.language}",
            f"Cookie: {self.cookies}",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
            *(f"{name.replace('_', '-')}: {value}" for name, value in headers.items()),
        ]
        writer.write("\r\n".join([*lines, "", body]).encode())
        status, *fields = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        return int(status.split()[1]), dict(field.split(": ", 1) for field in fields)

    async def _listen(self, path):
        while True:
            opened_at = time.monotonic()
            try:
                await self._follow(path)
            except BROKEN as error:
                self.errors[f"stream: {type(error).__name__}"] += 1
            finally:
                self.listening = False
            if time.monotonic() - opened_at < SILENCE:
                await asyncio.sleep(uniform(1, 4))

    async def _follow(self, path):
        reader, writer = link = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            async with asyncio.timeout(SILENCE):
                if (await self._send(link, path, None, {}))[0] != 200:
                    raise ConnectionError
            while size := int(await reader.readuntil(b"\r\n"), 16):
                chunk = await reader.readexactly(size + 2)
                self.listening = True
                if chunk.startswith(b"event: fragment"):
                    self._show(chunk)
                elif chunk.startswith(b"event: changed"):
                    self._stale.set()
        finally:
            writer.close()

    async def _refresh(self):
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_WITHOUT_STREAM):
                    await self._stale.wait()
            quiet = time.monotonic() - self._shown_at
            patience = POLL_WITH_STREAM if self.listening else POLL_WITHOUT_STREAM
            if not self._stale.is_set() and quiet < patience:
                continue
            self._stale.clear()
            waiting = {"X_Waiting": "true"} if b"data-waiting" in self.page else {}
            answer = await self.request(self.path, HX_Request="true", **waiting)
            if answer is None:
                await asyncio.sleep(POLL_WITHOUT_STREAM)
                self._stale.set()
            elif table := answer.headers.get("hx-redirect"):
                return await self.open(table)
            else:
                self._show(answer.body)

    async def _check_in(self):
        while b'id="check-in"' in self.page:
            await self.press("check-in")
            await asyncio.sleep(CHECK_IN)
