"""Where Celery's own ways with its broker do not suit tasks that are worth a second."""

from typing import Any

import kombu
from celery import beat
from celery.app.amqp import AMQP
from django.conf import settings

from canonniers_site.core.queue import QUEUES
from canonniers_site.core.redis_outage import unless_down

LONGEST_QUEUE = 2000


class Connection(kombu.Connection):
    def ensure_connection(self, *args: Any, **options: Any) -> Any:
        """Try again every second. kombu would wait longer each time, up to half a minute."""
        intervals: dict[str, Any] = {"interval_start": 1, "interval_step": 0, "interval_max": 1}
        return super().ensure_connection(*args, **intervals | options)


class Messaging(AMQP):
    Connection = Connection


class Scheduler(beat.Scheduler):
    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        """Only a worker drops an expired task. With none, the oldest must go here."""
        super().apply_entry(entry, producer)
        if settings.REDIS_URL and entry.task == "games.tasks.sweep":
            unless_down(self._trim, None)

    def _trim(self) -> None:
        channel: Any = self.connection.default_channel
        for queue in QUEUES.values():
            channel.client.ltrim(queue, 0, LONGEST_QUEUE - 1)
