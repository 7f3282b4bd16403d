"""`bulk_create` for tens of thousands of rows that are much alike.

Django converts every cell, which is most of the time that a large import takes. Here, a column that
has the same value all the way down is converted once.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

ROWS_AT_ONCE = 250  # on SQLite, a match's move waits for the statement under way


def bulk_insert(objects: Sequence[Model]) -> None:
    """Save new objects of one model, and give each its id. Their values cannot be expressions."""
    if not objects:
        return
    connection = connections[DEFAULT_DB_ALIAS]
    meta, quote = objects[0]._meta, connection.ops.quote_name
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    names = ", ".join(quote(str(field.column)) for field in fields)
    row = f"({', '.join(['%s'] * len(fields))})"
    with connection.cursor() as cursor:
        for start in range(0, len(objects), ROWS_AT_ONCE):
            batch = objects[start : start + ROWS_AT_ONCE]
            rows = zip(*(_column(field, batch) for field in fields), strict=True)
            cursor.execute(
                f"INSERT INTO {quote(meta.db_table)} ({names}) "
                f"VALUES {', '.join([row] * len(batch))} RETURNING id",
                list(chain.from_iterable(rows)),
            )
            for saved, (pk,) in zip(batch, cursor.fetchall(), strict=True):
                saved.pk = pk


def _column(field: "Field[Any, Any]", objects: Sequence[Model]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]  # `django.db.connection` looks it up at each use
    values = [field.pre_save(each, add=True) for each in objects]
    if values.count(values[0]) == len(values):
        return [field.get_db_prep_save(values[0], connection)] * len(values)
    return [field.get_db_prep_save(value, connection) for value in values]
