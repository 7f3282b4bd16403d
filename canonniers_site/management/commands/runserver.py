import os
import socket
import threading
from contextlib import nullcontext
from typing import Any

import uvicorn
from django.core.management.commands.runserver import Command as RunserverCommand
from django.utils import autoreload

from canonniers_site import data_folder, server
from canonniers_site.database import migrate
from canonniers_site.live.hub import hub


class ServerOnAThread(uvicorn.Server):
    """No signal reaches it, to say that its streams must end."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.close_streams()
        await super().shutdown(sockets)


class Command(RunserverCommand):
    """Django's own server cannot stream and runs no clocks, so this starts the real one."""

    help = "Serve the site as `serve` does, restarting when the code changes."
    addr: str
    port: str

    def handle(self, *args: Any, **options: Any) -> None:
        data_folder.require_writable()
        # The reloader holds the lock for the processes that it starts.
        is_reloaded = os.environ.get(autoreload.DJANGO_AUTORELOAD_ENV)
        with nullcontext() if is_reloaded else server.one_at_a_time():
            super().handle(*args, **options)

    def run(self, **options: Any) -> None:
        server.check_address(self.addr, int(self.port))
        self._serving = threading.Lock()
        try:
            super().run(**options)
        finally:
            # A reload abandons the server's thread, and uvloop crashes if it outlives Python.
            # The lock is kept, so that a server which has not started yet never does.
            while not self._serving.acquire(timeout=0.05):
                self._server.should_exit = True

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        migrate()
        self.stdout.write(f"Canonniers is at {server.public_url(self.addr, int(self.port))}/")
        self.stdout.flush()
        self._server = ServerOnAThread(uvicorn.Config(**server.prepare(self.addr, int(self.port))))
        with self._serving:
            self._server.run()
