"""Statements for the live path, generated from a model's fields.

The ORM takes several times longer to build them than the database takes to run them: docs/performance.md has the
figures. Use it for everything else.
"""

import json
from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import chain
from typing import Any, TypeAlias

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

AnyField: TypeAlias = "Field[Any, Any]"

ROWS_A_STATEMENT = 100


def fetch(statement: str, *values: object) -> list[Any]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, values)  # type: ignore[arg-type]
        return list(cursor.fetchall())


def execute(statement: str, *values: object) -> int:
    """Returns how many rows it changed."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, values)  # type: ignore[arg-type]
        return int(cursor.rowcount)


def moment(value: datetime) -> Any:
    return connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value(value)


def select_among(
    model: type[Model], names: tuple[str, ...], keys: Collection[Any], *, lock: str | None = None
) -> list[Any]:
    """Columns of the rows whose first one is among `keys`, in its order. `lock` is "" or "SKIP LOCKED".

    The keys are one parameter, so one prepared statement serves any number.
    """
    selection = f"SELECT {', '.join(names)} FROM {model._meta.db_table} WHERE {names[0]}"
    if connections[DEFAULT_DB_ALIAS].vendor == "sqlite":
        return fetch(f"{selection} IN (SELECT value FROM json_each(%s)) ORDER BY 1", json.dumps(list(keys)))
    locking = "" if lock is None else f"FOR NO KEY UPDATE {lock}"
    return fetch(f"{selection} = ANY(%s) ORDER BY 1 {locking}", list(keys))


def insert(fields: Sequence[AnyField], rows: Sequence[Sequence[Any]], *, on_conflict: str = "") -> None:
    """The model's other fields get their defaults."""
    if not rows:
        return
    model = fields[0].model
    others = [field for field in model._meta.concrete_fields if field not in fields and not field.primary_key]
    prepared = _prepared([*fields, *others], [(*row, *(field.get_default() for field in others)) for row in rows])
    into = f"INSERT INTO {model._meta.db_table} ({', '.join(map(_column, [*fields, *others]))})"
    places = f"({', '.join(['%s'] * len(prepared[0]))})"
    for start in range(0, len(prepared), ROWS_A_STATEMENT):
        some = prepared[start : start + ROWS_A_STATEMENT]
        execute(f"{into} VALUES {', '.join([places] * len(some))} {on_conflict}", *chain.from_iterable(some))


def upsert(instances: Sequence[Model], unique: Collection[str]) -> None:
    """New instances do not learn their ids."""
    if instances:
        fields = [field for field in instances[0]._meta.concrete_fields if not field.primary_key]
        key = ", ".join(_column(field) for field in fields if field.name in unique)
        changes = ", ".join(f"{_column(f)} = excluded.{_column(f)}" for f in fields if f.name not in unique)
        rows = [[getattr(instance, field.attname) for field in fields] for instance in instances]
        insert(fields, rows, on_conflict=f"ON CONFLICT ({key}) DO UPDATE SET {changes}")


def update(fields: Sequence[AnyField], rows: Sequence[Sequence[Any]]) -> None:
    """Each row ends with its primary key."""
    if rows:
        meta = fields[0].model._meta
        assignments = ", ".join(f"{_column(field)} = %s" for field in fields)
        statement = f"UPDATE {meta.db_table} SET {assignments} WHERE {_column(meta.pk)} = %s"
        _execute_each(statement, _prepared([*fields, meta.pk], rows))


def delete(model: type[Model], keys: Sequence[Any]) -> None:
    meta = model._meta
    statement = f"DELETE FROM {meta.db_table} WHERE {_column(meta.pk)} = %s"
    _execute_each(statement, _prepared([meta.pk], [(key,) for key in keys]))


def reserve_ids(model: type[Model], count: int) -> Sequence[int]:
    """For rows that this transaction will insert later."""
    table = model._meta.db_table
    if connections[DEFAULT_DB_ALIAS].vendor == "postgresql":
        drawn = "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s::int)"
        return [new_id for (new_id,) in fetch(drawn, table, count)]
    if not execute("UPDATE sqlite_sequence SET seq = seq + %s WHERE name = %s", count, table):
        execute("INSERT INTO sqlite_sequence (seq, name) VALUES (%s, %s)", count, table)
    [(last,)] = fetch("SELECT seq FROM sqlite_sequence WHERE name = %s", table)
    return range(last - count + 1, last + 1)


def _execute_each(statement: str, rows: list[list[Any]]) -> None:
    if len(rows) == 1:  # psycopg would set up a pipeline for it
        execute(statement, *rows[0])
    else:
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.executemany(statement, rows)


def _prepared(fields: Sequence[AnyField], rows: Sequence[Sequence[Any]]) -> list[list[Any]]:
    """A plain number needs no conversion, and most values are."""
    connection = connections[DEFAULT_DB_ALIAS]
    return [
        [
            value if type(value) is int else field.get_db_prep_save(value, connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows
    ]


def _column(field: AnyField) -> str:
    return f'"{field.column}"'
