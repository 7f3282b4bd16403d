import os
from typing import Any

import billiard
from django.conf import settings
from django.core.management import CommandError, CommandParser

from canonniers_site.celery import app
from canonniers_site.core import child_process
from canonniers_site.core.commands import Command as BaseCommand
from canonniers_site.core.commands import whole_number
from canonniers_site.jobs.kinds import BATCH_SLOTS, Lane

LANES = {"clocks": [Lane.LIVE], "thinking": [Lane.EXPERT, Lane.BATCH]}


class Command(BaseCommand):
    help = "Run a Celery worker, which opens tables, runs clocks and plays the bots."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--concurrency", type=whole_number(1, 64), default=2)
        parser.add_argument("--only", choices=list(LANES), help="without it, both kinds of work")

    def handle(self, *args: Any, concurrency: int, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Set REDIS_URL first. Without it, `serve` runs the worker itself.")
        if options["only"] == "thinking":
            child_process.give_way()
        if billiard.get_start_method() != "fork":
            # Celery sets a new process up for tasks only if it is told that it was not forked.
            os.environ["FORKED_BY_MULTIPROCESSING"] = "1"
        lanes = LANES.get(options["only"], list(Lane))
        # Batch jobs never take more than their slots, so the other processes stay free.
        concurrency += BATCH_SLOTS if Lane.BATCH in lanes else 0
        queues = ",".join(lanes)
        flags = [f"--concurrency={concurrency}", f"--queues={queues}", "--without-heartbeat"]
        app.worker_main(["--quiet", "worker", *flags])
