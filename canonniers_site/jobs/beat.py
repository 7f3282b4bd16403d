"""Beat's schedule: a sweep for each kind of job. It never changes, so it needs no file."""

from typing import Any

from celery import beat
from django.conf import settings

from canonniers_site.core.redis_outage import unless_down
from canonniers_site.jobs.kinds import kinds
from canonniers_site.jobs.queue import SWEEP

LONGEST_QUEUE = 2000


class Scheduler(beat.Scheduler):
    def setup_schedule(self) -> None:
        sweeps: dict[str, Any] = {
            name: {
                "task": SWEEP,
                "args": [name],
                "schedule": kind.every,
                "options": {"queue": kind.lane.value, "expires": kind.every + 2},
            }
            for name, kind in kinds().items()
        }
        self.merge_inplace(sweeps)

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        """Only a worker drops an expired task. With none, the oldest must go here."""
        super().apply_entry(entry, producer)
        if settings.REDIS_URL:
            unless_down(lambda: self._trim(entry.options["queue"]), None)

    def _trim(self, queue: str) -> None:
        channel: Any = self.connection.default_channel
        channel.client.ltrim(queue, 0, LONGEST_QUEUE - 1)
