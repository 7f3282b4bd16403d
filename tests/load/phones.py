"""Thousands of browsers in one process. Each does what live.js does, as cheaply as it can."""

import asyncio
import re
import time
import zlib
from collections import Counter
from contextlib import suppress
from random import uniform
from typing import NamedTuple
from urllib.parse import urlencode

CSRF = "x" * 32
BROKEN = (OSError, asyncio.IncompleteReadError, TimeoutError)
PATIENCE, SILENCE, POLL_WITHOUT_STREAM, POLL_WITH_STREAM, CHECK_IN = 10, 40, 3, 120, 30
STREAM_IS_LATE = 1
PATIENCE_FOR_A_PAGE = 60
"""htmx gives up on a fragment far sooner than a browser does on a page."""
SEAT = re.compile(rb'id="seat" type="hidden" value="([^"]+)"')
VERSION = re.compile(rb'data-version="(\d+)"')
GO = re.compile(rb'event: fragment\ndata: <a data-go href="([^"]+)"')
GZIP = 31


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes


class Phone:
    errors = Counter()
    """Every failed request of every phone, by cause."""
    updates = Counter()
    """How many tables the streams have brought, and in how many `bytes` on the wire."""

    def __init__(self, port, session="", language="fr"):
        self.port, self.language = port, language
        self.cookies = f"csrftoken={CSRF}; time_zone=Europe/Paris"
        self.cookies += f"; sessionid={session}" if session else ""
        self.path, self.page, self.version = "", b"", -1
        self.on_update = lambda phone: None
        self.listening = False
        self._idle, self._tasks, self._under_way = [], [], 0
        self._stale, self._shown_at = asyncio.Event(), 0

    @property
    def is_settled(self):
        return self.listening and not (self._under_way or self._stale.is_set())

    async def request(self, path, form=None, **headers):
        self._under_way += 1
        try:
            return await self._request(path, form, headers)
        finally:
            self._under_way -= 1

    async def _request(self, path, form, headers):
        """None if it fails. Like a browser, it tries again when a kept connection has closed."""
        while True:
            kept = self._idle.pop() if self._idle else None
            try:
                async with asyncio.timeout(PATIENCE if headers else PATIENCE_FOR_A_PAGE):
                    link = kept or await asyncio.open_connection("127.0.0.1", self.port)
                    status, heads = await self._send(link, path, form, headers)
                    body = await self._read_body(link[0], heads)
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
        self.path, self.version, self._goes_to = path, -1, None
        self._seat = SEAT.search(answer.body)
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
        form |= {"seat": self._seat[1]} if self._seat and self.listening else {}
        answer = await self.request(f"{self.path}{button}/", form, **headers)
        if answer and answer.body:
            self._show(answer.body)
        elif answer and (version := form.get("version")) is not None:
            asyncio.get_running_loop().call_later(
                STREAM_IS_LATE, lambda: self.version == version and self._stale.set()
            )
        return answer

    def _show(self, page):
        found = VERSION.search(page)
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
            "Accept-Encoding: gzip, deflate",
            f"Cookie: {self.cookies}",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
            *(f"{name.replace('_', '-')}: {value}" for name, value in headers.items()),
        ]
        writer.write("\r\n".join([*lines, "", body]).encode())
        status, *fields = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        pairs = (field.split(": ", 1) for field in fields)
        return int(status.split()[1]), {name.lower(): value for name, value in pairs}

    async def _chunks(self, reader):
        while size := int(await reader.readuntil(b"\r\n"), 16):
            yield (await reader.readexactly(size + 2))[:-2]
        await reader.readexactly(2)

    async def _read_body(self, reader, headers):
        if "transfer-encoding" in headers:
            body = b"".join([chunk async for chunk in self._chunks(reader)])
        else:
            body = await reader.readexactly(int(headers.get("content-length", 0)))
        return zlib.decompress(body, GZIP) if "content-encoding" in headers else body

    async def _listen(self, path):
        while True:
            opened_at = time.monotonic()
            try:
                await self._follow(path)
            except BROKEN as error:
                self.errors[f"stream: {type(error).__name__}"] += 1
            finally:
                self.listening = False
            self._stale.set()
            if time.monotonic() - opened_at < SILENCE:
                await asyncio.sleep(uniform(1, 4))

    async def _follow(self, path):
        reader, writer = link = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            async with asyncio.timeout(SILENCE):
                status, headers = await self._send(link, path, None, {})
            if status != 200:
                raise ConnectionError
            unpack = zlib.decompressobj(GZIP).decompress if "content-encoding" in headers else bytes
            unread, size = b"", 0
            async for chunk in self._chunks(reader):
                *events, unread = (unread + unpack(chunk)).split(b"\n\n")
                self.listening, size = True, size + len(chunk)
                for event in events:
                    if found := GO.match(event):
                        self._goes_to = found[1].decode()
                        self._stale.set()
                    elif event.startswith(b"event: fragment"):
                        self.updates["tables"] += 1
                        self.updates["bytes"] += size
                        self._show(event)
                    elif event.startswith(b"event: changed"):
                        self._stale.set()
                    size = 0
        finally:
            writer.close()

    async def _refresh(self):
        while True:
            patience = POLL_WITH_STREAM if self.listening else POLL_WITHOUT_STREAM
            with suppress(TimeoutError):
                async with asyncio.timeout(patience):
                    await self._stale.wait()
            patience = POLL_WITH_STREAM if self.listening else POLL_WITHOUT_STREAM
            if not self._stale.is_set() and time.monotonic() - self._shown_at < patience:
                continue
            self._stale.clear()
            waiting = {"X_Waiting": "true"} if b"data-waiting" in self.page else {}
            if waiting and self._goes_to:
                return await self.open(self._goes_to)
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
