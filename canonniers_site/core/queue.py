from typing import Any

from celery import current_app
from django.db import transaction

from canonniers_site.core.redis_outage import unless_down

QUEUES = {"clocks": "celery", "thinking": "thinking"}
"""By the kind of work."""


def enqueue(task: str, *ids: int, **timing: Any) -> None:
    """Queue a task once the transaction commits. If that fails, a sweep finds the work.

    Tasks go by name, since they import the services that queue them.
    """

    def send() -> None:
        current_app.send_task(task, ids, ignore_result=True, retry=False, **timing)

    transaction.on_commit(lambda: unless_down(send, None))
