import signal
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from canonniers_site import server
from canonniers_site.core.commands import Command as BaseCommand
from canonniers_site.core.commands import whole_number
from canonniers_site.database import migrate
from canonniers_site.signals import before_serving


class Command(BaseCommand):
    help = "Serve the site. Without REDIS_URL, also run the Celery worker and the sweep."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves your network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--demo", action="store_true", help="use a database of sample clubs")
        parser.add_argument(
            "--workers", type=whole_number(1, 64), default=1, help="web processes (needs Redis)"
        )

    @server.one_at_a_time()
    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError("Several web processes need REDIS_URL to share live updates.")
        server.check_address(host, port)
        migrate()
        before_serving.send(Command, stdout=self.stdout)
        self.stdout.write(f"Canonniers is at {server.public_url(host, port)}/ (Ctrl-C stops it)")
        self.stdout.flush()
        # uvicorn raises the signal again as it leaves, and the default handler skips all clean-up.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        server.run(host, port, workers)
