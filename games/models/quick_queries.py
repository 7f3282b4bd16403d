"""The queries behind every move. The ORM takes longer to build them than they take to run."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models.base import ModelState
from django.utils import timezone

from games.models.game import Game
from games.models.seat import Seat

M = TypeVar("M", Game, Seat)

# The deck is read only by a process that has not seen the match yet.
_GAME = [field.attname for field in Game._meta.concrete_fields if field.name != "deck"]
_SEAT = [field.attname for field in Seat._meta.concrete_fields]


@cache
def _table_query() -> tuple[Any, str, Any]:
    columns = [*_SEAT, *(f"game__{name}" for name in _GAME)]
    compiler = Seat.objects.filter(game__key="").values_list(*columns).query.get_compiler("default")
    sql, _parameters = compiler.as_sql()
    return compiler, sql, compiler.get_converters([each[0] for each in compiler.select])


def _loaded(model: type[M], names: list[str], values: Sequence[Any]) -> M:
    """As unpickling makes one: without the signals and checks of `from_db`."""
    row = model.__new__(model)
    vars(row).update(zip(names, values, strict=True), _state=ModelState())
    row._state.adding, row._state.db = False, "default"
    return row


def find_table(key: str) -> tuple[Game, list[Seat]] | None:
    """A game and its seats, as of one instant."""
    compiler, sql, converters = _table_query()
    with connection.cursor() as cursor:
        cursor.execute(sql, [key])
        rows = list(compiler.apply_converters(cursor.fetchall(), converters))
    if not rows:
        return None
    seats = [_loaded(Seat, _SEAT, row[: len(_SEAT)]) for row in rows]
    return _loaded(Game, _GAME, rows[0][len(_SEAT) :]), seats


def save_moves(
    game: Game, still: Mapping[str, Any], changes: Mapping[str, Any], moves: Sequence[Sequence[Any]]
) -> bool:
    """Both or neither, and only if the game's row matches `still`.

    A move is its number, its action and who made it.
    """
    database = transaction.get_connection()

    def stored(values: Mapping[str, Any]) -> list[Any]:
        fields: Any = Game._meta
        return [
            fields.get_field(name).get_db_prep_save(each, database) for name, each in values.items()
        ]

    assignments = ", ".join(f"{name} = %s" for name in changes)
    conditions = "".join(f" AND {name} = %s" for name in still)
    update = f"UPDATE games_game SET {assignments} WHERE id = %s{conditions}"
    updated = [*stored(changes), game.pk, *stored(still)]
    values = ", ".join(["(%s, %s, %s)"] * len(moves))
    insert = (
        'INSERT INTO games_move (game_id, made_at, number, action, "by") '
        f"SELECT %s, %s, column1, column2, column3 FROM (VALUES {values}) AS moves"
    )
    now = database.ops.adapt_datetimefield_value(timezone.now())
    inserted = [game.pk, now, *(each for move in moves for each in move)]
    with database.cursor() as cursor:
        if (
            moves and database.vendor == "postgresql"
        ):  # one round trip, where a transaction has four
            both = (
                f"WITH saved AS ({update} RETURNING id) {insert} WHERE EXISTS (SELECT FROM saved)"
            )
            cursor.execute(both, updated + inserted)
            return bool(cursor.rowcount)
        with transaction.atomic(savepoint=False):
            cursor.execute(update, updated)
            if (is_saved := bool(cursor.rowcount)) and moves:
                cursor.execute(insert, inserted)
            return is_saved
