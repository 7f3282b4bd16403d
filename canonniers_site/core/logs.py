"""Log lines that say what they are about, and hold no secret."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

logger = logging.getLogger(__name__)

_SECRETS = re.compile(
    # The key in a link: an invitation, a calendar, a password reset or an email's confirmation.
    r"(/join/|/calendars/|/reset/key/|/confirm-email/)[^/\s]+"
    # PostgreSQL's account of a refused row, which could be a deck.
    r"|(DETAIL: ).*"
)


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub(r"\1\2…", super().format(record))


@contextmanager
def about(subject: str) -> Iterator[None]:
    """Celery logs a failure under the task's id, which tells an operator nothing."""
    try:
        yield
    except Exception as error:
        logger.error("Work on %s failed with %s", subject, type(error).__name__)
        raise
