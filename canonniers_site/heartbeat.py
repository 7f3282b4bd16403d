"""A web process's proof, every second, that people can reach the site and its database."""

import asyncio
import logging
from concurrent.futures import Executor
from typing import NoReturn

from django.db import Error, connection

from canonniers_site.signals import still_serving

logger = logging.getLogger(__name__)


async def keep_beating(table_threads: Executor, page_threads: Executor) -> NoReturn:
    """It queues with the requests, so a site too busy to answer counts as down too."""
    loop, steady = asyncio.get_running_loop(), False
    while True:
        await loop.run_in_executor(page_threads, bool)
        steady = await loop.run_in_executor(table_threads, _beat, steady)
        await asyncio.sleep(1)


def _beat(steady: bool) -> bool:
    try:
        still_serving.send(None, interrupted=not steady)
    except Error as error:
        logger.warning("The database is out of reach: %s", error)
        connection.close()
        return False
    return True
