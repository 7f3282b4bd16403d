"""A SQLite table of the statements that would take back what one connection has written."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Connection

from django.apps import apps

BATCH = 500


@contextmanager
def recording(database: Connection) -> Iterator[None]:
    """The triggers are temporary, so they see no other connection's writes."""
    database.execute("CREATE TABLE IF NOT EXISTS undo_log (id INTEGER PRIMARY KEY, statement TEXT)")
    names = []
    try:
        for model in apps.get_models(include_auto_created=True):
            table, columns = (
                model._meta.db_table,
                [each.column for each in model._meta.concrete_fields],
            )
            for event, undoing in _undoings(table, columns).items():
                names.append(f"undo_{event}_{table}")
                database.execute(
                    f'CREATE TEMP TRIGGER {names[-1]} AFTER {event} ON "{table}" '
                    f"BEGIN INSERT INTO undo_log (statement) VALUES ({undoing}); END"
                )
        yield
    finally:
        for name in names:
            database.execute(f"DROP TRIGGER IF EXISTS {name}")


def _undoings(table: str, columns: list[str | None]) -> dict[str, str]:
    """For each kind of write, an SQL expression that spells out its opposite."""
    names = ", ".join(f'"{each}"' for each in columns)
    values = " || ',' || ".join(f'quote(old."{each}")' for each in columns)
    changed = " || ".join(
        f"""iif(old."{each}" IS new."{each}", '', '"{each}" = ' || quote(old."{each}") || ', ')"""
        for each in columns
    )
    update = f"""'UPDATE OR IGNORE "{table}" SET ' || {changed} || 'rowid = rowid'"""
    return {
        "INSERT": f"""'DELETE FROM "{table}" WHERE rowid = ' || new.rowid""",
        "UPDATE": f"{update} || ' WHERE rowid = ' || old.rowid",
        "DELETE": f"""'INSERT OR IGNORE INTO "{table}" ({names}) VALUES (' || {values} || ')'""",
    }


def position(database: Connection) -> int:
    """0 while it is empty."""
    if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'undo_log'").fetchone():
        return 0
    return int(database.execute("SELECT max(id) FROM undo_log").fetchone()[0] or 0)


def undo(database: Connection, back_to: int = 0) -> None:
    """In short transactions, each of which drops its part of the log, so it can be resumed."""
    latest = "SELECT id, statement FROM undo_log WHERE id > ? ORDER BY id DESC LIMIT ?"
    while steps := database.execute(latest, [back_to, BATCH]).fetchall():
        started = time.monotonic()
        with database:
            database.execute("BEGIN IMMEDIATE")
            for _id, statement in steps:
                database.execute(statement)
            database.execute("DELETE FROM undo_log WHERE id >= ?", [steps[-1][0]])
        time.sleep(time.monotonic() - started)  # SQLite's writers do not queue, but try again


def forget(database: Connection) -> None:
    database.execute("DELETE FROM undo_log")
