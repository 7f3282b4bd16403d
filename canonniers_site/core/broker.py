"""Where Celery's own ways with its broker do not suit tasks that are worth a second."""

from typing import Any

import kombu
from celery.app.amqp import AMQP


class Connection(kombu.Connection):
    def ensure_connection(self, *args: Any, **options: Any) -> Any:
        """Try again every second. kombu would wait longer each time, up to half a minute."""
        intervals: dict[str, Any] = {"interval_start": 1, "interval_step": 0, "interval_max": 1}
        return super().ensure_connection(*args, **intervals | options)


class Messaging(AMQP):
    Connection = Connection
