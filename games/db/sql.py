"""Statements for the live path, generated from a model's fields.

The ORM takes several times longer to build them than the database takes to run them: docs/performance.md has the
figures. Use it for everything else.
"""

import json
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cache
from itertools import chain
from types import NoneType
from typing import Any, TypeAlias, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

AnyField: TypeAlias = "Field[Any, Any]"
M = TypeVar("M", bound=Model)

ROWS_A_STATEMENT = 100
_PLAIN = {int, bool, NoneType}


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
    """These fields, of the rows whose first one is among `keys`, in its order. `lock` is "" or "SKIP LOCKED".

    The keys are one parameter, so one prepared statement serves any number.
    """
    if not keys:
        return []
    connection = connections[DEFAULT_DB_ALIAS]
    selection, converters = _selection(model, names)
    if connection.vendor == "sqlite":
        rows = fetch(f"{selection} IN (SELECT value FROM json_each(%s)) ORDER BY 1", json.dumps(list(keys)))
    else:
        locking = "" if lock is None else f"FOR NO KEY UPDATE {lock}"
        rows = fetch(f"{selection} = ANY(%s) ORDER BY 1 {locking}", list(keys))
    if converters:
        rows = [list(row) for row in rows]
        for index, convert, column in converters:
            for row in rows:
                row[index] = convert(row[index], column, connection)
    return rows


def instances(model: type[M], key: str, keys: Collection[Any]) -> list[M]:
    fields = model._meta.concrete_fields
    names = [field.attname for field in fields]
    return [model.from_db(DEFAULT_DB_ALIAS, names, row[1:]) for row in select_among(model, (key, *names), keys)]


def get(model: type[M], pk: object) -> M | None:
    return next(iter(instances(model, model._meta.pk.name, [pk])), None)


def insert(fields: Sequence[AnyField], rows: Sequence[Sequence[Any]], *, on_conflict: str = "") -> None:
    """The model's other fields get their defaults."""
    if not rows:
        return
    model = fields[0].model
    others = [field for field in model._meta.concrete_fields if field not in fields and not field.primary_key]
    defaults = [field.get_default() for field in others]
    prepared = _prepared([*fields, *others], [(*row, *defaults) for row in rows])
    into = f"INSERT INTO {model._meta.db_table} ({', '.join(map(_column, [*fields, *others]))})"
    _execute_with_values(into, prepared, on_conflict)


def upsert(objects: Sequence[Model], unique: Collection[str]) -> None:
    """New objects do not learn their ids."""
    if objects:
        fields = [field for field in objects[0]._meta.concrete_fields if not field.primary_key]
        key = ", ".join(_column(field) for field in fields if field.name in unique)
        changes = ", ".join(f"{_column(f)} = excluded.{_column(f)}" for f in fields if f.name not in unique)
        rows = [[getattr(one, field.attname) for field in fields] for one in objects]
        insert(fields, rows, on_conflict=f"ON CONFLICT ({key}) DO UPDATE SET {changes}")


def update(fields: Sequence[AnyField], rows: Sequence[Sequence[Any]]) -> None:
    """Each row ends with its primary key."""
    meta = fields[0].model._meta
    table, key, prepared = meta.db_table, _column(meta.pk), _prepared([*fields, meta.pk], rows)
    if len(rows) > 1 and connections[DEFAULT_DB_ALIAS].vendor == "sqlite":
        # At one go, since Python's driver gives up the interpreter's lock for each row of an `executemany`.
        changes = ", ".join(f"{_column(field)} = new.column{number}" for number, field in enumerate(fields, start=1))
        matching = f"AS new WHERE {table}.{key} = new.column{len(fields) + 1}"
        _execute_with_values(f"UPDATE {table} SET {changes} FROM (", prepared, f") {matching}")
    else:
        changes = ", ".join(f"{_column(field)} = %s" for field in fields)
        _execute_each(f"UPDATE {table} SET {changes} WHERE {key} = %s", prepared)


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


@cache
def _selection(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    """The start of the statement, and the conversions that the ORM would apply to its columns."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    converters = [
        (index, convert, field.cached_col)
        for index, field in enumerate(fields)
        for convert in connection.ops.get_db_converters(field.cached_col) + field.get_db_converters(connection)
    ]
    return (
        f"SELECT {', '.join(map(_column, fields))} FROM {model._meta.db_table} WHERE {_column(fields[0])}",
        converters,
    )


def _execute_with_values(before: str, rows: Sequence[Sequence[Any]], after: str) -> None:
    places = f"({', '.join(['%s'] * len(rows[0]))})"
    for start in range(0, len(rows), ROWS_A_STATEMENT):
        some = rows[start : start + ROWS_A_STATEMENT]
        execute(f"{before} VALUES {', '.join([places] * len(some))} {after}", *chain.from_iterable(some))


def _execute_each(statement: str, rows: Sequence[Sequence[Any]]) -> None:
    if len(rows) == 1:  # psycopg would set up a pipeline for it
        execute(statement, *rows[0])
    else:
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.executemany(statement, rows)


def _prepared(fields: Sequence[AnyField], rows: Sequence[Sequence[Any]]) -> list[Sequence[Any]]:
    """Numbers and truth values need no conversion, and most columns hold nothing else."""
    connection = connections[DEFAULT_DB_ALIAS]
    columns = [
        column if set(map(type, column)) <= _PLAIN else [field.get_db_prep_save(one, connection) for one in column]
        for field, column in zip(fields, zip(*rows, strict=True), strict=True)
    ]
    return list(zip(*columns, strict=True))


def _column(field: AnyField) -> str:
    return f'"{field.column}"'
