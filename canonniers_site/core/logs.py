"""Log lines that say what they are about, and hold no secret."""

import logging
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager

from canonniers_site.core.long_writes import BusyError

logger = logging.getLogger(__name__)

_SECRETS = re.compile(
    # The key in a link: an invitation, a calendar, or any that is sent by mail.
    r"(/join/|/calendars/|/reset/key/|/confirm-email/|/unsubscribe/)[^/\s]+"
    # PostgreSQL's account of a refused row, which could be a deck.
    r"|(DETAIL: ).*"
)


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub(r"\1\2…", super().format(record))


class OnceAMinute(logging.Filter):
    """The sweep tries a broken match every second, which would fill a disk with one traceback."""

    def __init__(self) -> None:
        super().__init__()
        self.minute = 0
        self.seen: set[str] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.ERROR:
            return True
        if (minute := int(time.time() // 60)) != self.minute:
            self.minute, self.seen = minute, set()
        # Celery's message has the task's id, which is new each time.
        failure = repr(record.exc_info[1]) if record.exc_info else record.getMessage()
        is_new = failure not in self.seen
        self.seen.add(failure)
        return is_new


@contextmanager
def about(subject: str) -> Iterator[None]:
    """A job's failure is logged under its ids, which tell an operator nothing."""
    try:
        yield
    except BusyError:
        raise
    except Exception as error:
        logger.error("Work on %s failed with %s", subject, type(error).__name__)
        raise
