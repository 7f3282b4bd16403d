"""A web process's proof, every second, that people can reach the site and its database."""

import asyncio
import logging
from concurrent.futures import Executor
from datetime import datetime
from typing import NoReturn

from django.db import Error, connection
from django.utils import timezone

from canonniers_site.signals import still_serving

logger = logging.getLogger(__name__)


async def keep_beating(table_threads: Executor, page_threads: Executor) -> NoReturn:
    """It queues with the requests, so a site too busy to answer counts as down too."""
    loop = asyncio.get_running_loop()
    silent_since: datetime | None = timezone.now()
    while True:
        await loop.run_in_executor(page_threads, bool)
        silent_since = await loop.run_in_executor(table_threads, _beat, silent_since)
        await asyncio.sleep(1)


def _beat(silent_since: datetime | None) -> datetime | None:
    try:
        answers = still_serving.send(None, silent_since=silent_since)
    except Error as error:
        logger.warning("The database is out of reach: %s", error)
        connection.close()
        return timezone.now()
    return None if all(is_noted for _receiver, is_noted in answers) else silent_since
