from typing import Any

from django.core.management.commands.runserver import Command as RunserverCommand
from django.utils import autoreload

from canonniers_site import server
from canonniers_site.database import migrate
from canonniers_site.embedded import stop_celery


class Command(RunserverCommand):
    """Django's own server cannot stream and runs no clocks, so this starts the real one."""

    help = "Serve the site as `serve` does, restarting when the code changes."
    addr: str
    port: str

    def run(self, **options: Any) -> None:
        server.check_address(self.addr, int(self.port))
        try:
            super().run(**options)
        finally:  # a reload leaves without telling the server's thread
            stop_celery()

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        migrate()
        self.stdout.write(f"Canonniers is at {server.public_url(self.addr, int(self.port))}/")
        self.stdout.flush()
        server.run(self.addr, int(self.port))
