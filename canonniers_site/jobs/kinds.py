"""The kinds of job, and the lanes that keep them out of each other's way."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from functools import cache

from django.utils.module_loading import autodiscover_modules

Ids = tuple[int, ...]


class Lane(StrEnum):
    """Each is a Celery queue."""

    LIVE = "live"
    """Over in a moment, and a player is waiting for it."""
    EXPERT = "expert"
    """A player is waiting for it too, but it computes for too long to stand before a clock."""
    BATCH = "batch"

    @property
    def lease(self) -> timedelta:
        """How long a job can give no sign of life before it is taken for lost."""
        return timedelta(seconds=5 if self is Lane.LIVE else 15)


BATCH_SLOTS = 2
"""How many batch jobs run at once, each of another kind. Workers have that many more processes."""


def always() -> list[Ids]:
    """The `find` of a chore."""
    return [()]


@dataclass(frozen=True)
class JobKind:
    name: str
    """It is in rows and in queues, so it does not follow the code when that moves."""
    work: Callable[..., object]
    """Takes ids, and is harmless when repeated. With BusyError, it asks to be tried later."""
    lane: Lane
    every: int
    """The seconds between its sweeps."""
    find: Callable[[], Iterable[Ids]] = list
    retry_after: Sequence[int] = (15,)
    """The seconds to wait after each failure. Without `give_up`, the last is repeated for ever."""
    give_up: Callable[..., object] | None = None
    expected: tuple[type[Exception], ...] = ()
    """Failures that are logged without a traceback."""


_defined: dict[str, JobKind] = {}


def define(*new: JobKind) -> None:
    _defined.update({kind.name: kind for kind in new})


@cache
def kinds() -> dict[str, JobKind]:
    autodiscover_modules("tasks")
    return _defined
