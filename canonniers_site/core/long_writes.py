"""Large changes that hold up no match. On PostgreSQL, each is an ordinary transaction.

SQLite has one writer at a time, so every move would wait for such a transaction to end. There, a
long write commits each statement at once, and keeps an undo log in order to be all or nothing
still, even if its process is killed. Others can see it half done: callers close what it changes.
"""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from contextvars import ContextVar
from typing import Any

from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.utils.translation import gettext as _

from canonniers_site import data_folder
from canonniers_site.core import undo_log

LOCK = "long-write"
PATIENCE_SECONDS = 3

_last_steps: ContextVar[ExitStack | None] = ContextVar("long_write", default=None)


class BusyError(ValidationError):
    def __init__(self) -> None:
        super().__init__(_("A large change is being saved. Try again in a moment."))


def would_block_others() -> bool:
    """Whether a transaction that began now would stop every other writer."""
    return connection.vendor == "sqlite" and not connection.in_atomic_block


def is_ours() -> bool:
    return _last_steps.get() is not None


def at_the_end(step: Callable[[], object]) -> None:
    """Do this last in our long write, when nothing can take it back any more."""
    steps = _last_steps.get()
    assert steps, "only a long write has an end to wait for"
    steps.callback(step)


def is_under_way() -> bool:
    if connection.vendor != "sqlite":
        return False
    connection.ensure_connection()
    return bool(undo_log.position(connection.connection))


@contextmanager
def _our_turn(patience: float) -> Iterator[None]:
    deadline = time.monotonic() + patience
    while True:
        with data_folder.lock(LOCK, wait=False) as is_free:
            if is_free:
                _undo_what_is_left()
                yield
                return
        if time.monotonic() >= deadline:
            raise BusyError
        time.sleep(0.05)


@contextmanager
def atomic(*, is_long: bool, patience: float = PATIENCE_SECONDS) -> Iterator[None]:
    """Long writes take turns. One that has waited for `patience` seconds raises BusyError."""
    if not (is_long and would_block_others()):
        with transaction.atomic():
            yield
        return
    with _our_turn(patience), ExitStack() as stack:
        # Foreign keys are checked at each commit, which is now halfway through a change.
        stack.enter_context(connection.constraint_checks_disabled())
        stack.enter_context(undo_log.recording(connection.connection))
        stack.enter_context(connection.execute_wrapper(_Savepoints()))
        with transaction.atomic(), _all_or_nothing():
            yield


@contextmanager
def _all_or_nothing() -> Iterator[None]:
    last_steps = ExitStack()
    token = _last_steps.set(last_steps)
    try:
        yield
        if not transaction.get_rollback():
            last_steps.close()
            undo_log.forget(connection.connection)
    finally:
        _last_steps.reset(token)
        _undo_what_is_left()


class _Savepoints:
    """Keeps Django from opening a transaction, and plays its savepoints on the undo log."""

    def __init__(self) -> None:
        self.positions: dict[str, int] = {}

    def __call__(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if sql.startswith("SAVEPOINT"):
            self.positions[sql.split()[-1]] = undo_log.position(connection.connection)
        elif sql.startswith("ROLLBACK TO"):
            undo_log.undo(connection.connection, self.positions[sql.split()[-1]])
        elif not sql.startswith(("BEGIN", "RELEASE")):
            return execute(sql, *rest)
        return None


def _undo_what_is_left() -> None:
    if not is_under_way():
        return
    database = connection.connection
    checked = database.execute("PRAGMA foreign_keys").fetchone()[0]
    database.execute("PRAGMA foreign_keys = OFF")
    try:
        undo_log.undo(database)
        # What others have meanwhile attached to rows that never came to be.
        while orphans := database.execute("PRAGMA foreign_key_check").fetchall():
            for table, rowid, *_key in orphans:
                database.execute(f'DELETE FROM "{table}" WHERE rowid = ?', [rowid])
    finally:
        database.execute(f"PRAGMA foreign_keys = {checked}")


def recover() -> None:
    """Take back a long write whose process was killed. Its lock has died with it."""
    if is_under_way():
        with suppress(BusyError), _our_turn(patience=0):
            pass


def none_under_way() -> AbstractContextManager[None]:
    return _our_turn(patience=math.inf)


@contextmanager
def rehearsal(*, is_long: bool) -> Iterator[None]:
    """A transaction that is always rolled back. On SQLite, a long one is made on a copy."""
    with ExitStack() as stack:
        if is_long and would_block_others():
            connection.ensure_connection()
            temporary = connection.get_connection_params() | {"database": ""}
            copy = stack.enter_context(closing(connection.get_new_connection(temporary)))
            copy.isolation_level = None
            connection.connection.backup(copy)
            stack.callback(setattr, connection, "connection", connection.connection)
            connection.connection = copy
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
