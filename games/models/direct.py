"""Plain SQL, for the few queries that must be fast.

The ORM takes several times longer to build these statements than the database takes to run them.
Use it for everything else. A `where` is always a literal in the source, and values go in as parameters.
"""

import json
from collections.abc import Callable, Collection, Sequence
from datetime import UTC, date
from functools import cache
from itertools import chain
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

M = TypeVar("M", bound=Model)
Values = tuple[Any, ...]

ROWS_A_STATEMENT = 100


def select(model: type[M], where: str, *values: object, related: str = "", lock: bool = False) -> list[M]:
    """`related` names a foreign key, or a chain of them, to load too, as `select_related` would."""
    statement, build = _selection(model, where, related, lock)
    return [build(row) for row in fetch(statement, *values)]


def fetch(statement: str, *values: object) -> list[Any]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, values)  # type: ignore[arg-type]
        return list(cursor.fetchall())


def execute(statement: str, *values: object) -> int:
    """Returns how many rows it changed."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, values)  # type: ignore[arg-type]
        return int(cursor.rowcount)


def execute_many(statement: str, rows: list[Values]) -> None:
    """A `{}` in the statement stands for a list of rows, which are then written at one go."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        if "{}" in statement:
            places = f"({', '.join(['%s'] * len(rows[0]))})"
            for start in range(0, len(rows), ROWS_A_STATEMENT):
                some = rows[start : start + ROWS_A_STATEMENT]
                cursor.execute(statement.format(", ".join([places] * len(some))), list(chain.from_iterable(some)))
        elif len(rows) == 1:  # psycopg would set up a pipeline for it
            cursor.execute(statement, rows[0])
        else:
            cursor.executemany(statement, rows)


def upsert(table: str, fixed: str, changing: str, key: str = "id") -> str:
    """A statement for `execute_many`. Columns are listed with spaces between them."""
    columns = ", ".join(f"{fixed} {changing}".split())
    assignments = ", ".join(f"{column} = excluded.{column}" for column in changing.split())
    conflict = f"ON CONFLICT ({', '.join(key.split())}) DO UPDATE SET {assignments}"
    return f"INSERT INTO {table} ({columns}) VALUES {{}} {conflict}"


def upsert_models(instances: Sequence[Model], key: Sequence[str]) -> None:
    """By a unique key. New instances do not learn their ids."""
    if not instances:
        return
    meta, connection = instances[0]._meta, connections[DEFAULT_DB_ALIAS]
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    fields.sort(key=lambda field: field.column not in key)
    columns = [str(field.column) for field in fields]
    statement = upsert(meta.db_table, " ".join(columns[: len(key)]), " ".join(columns[len(key) :]), " ".join(key))
    rows = [tuple(f.get_db_prep_save(getattr(one, f.attname), connection) for f in fields) for one in instances]
    execute_many(statement, rows)


def among(statement: str, column: str, values: Collection[int] | Collection[str]) -> tuple[str, object]:
    """Fills the `{}` with a test for these values. They are one parameter, so one prepared statement serves all."""
    if connections[DEFAULT_DB_ALIAS].vendor == "sqlite":
        return statement.format(f"{column} IN (SELECT value FROM json_each(%s))"), json.dumps(list(values))
    return statement.format(f"{column} = ANY(%s)"), list(values)


def stored(moment: date | None) -> str | None:
    """As Django writes it to SQLite. PostgreSQL reads that too, since Django sets its sessions to UTC."""
    return None if moment is None else str(moment).removesuffix("+00:00")


def aware(moment: Any) -> Any:
    """SQLite's times are in UTC, but do not say so."""
    return moment and moment.replace(tzinfo=UTC)


@cache
def _selection(model: Any, where: str, related: str, lock: bool) -> tuple[str, Callable[[Any], Any]]:
    columns, joins, build = _joined(model, related)
    locking = " FOR NO KEY UPDATE" if lock and connections[DEFAULT_DB_ALIAS].features.has_select_for_update else ""
    return f"SELECT {', '.join(columns)} FROM {model._meta.db_table}{joins} WHERE {where}{locking}", build


def _joined(model: Any, related: str) -> tuple[list[str], str, Callable[[Any], Any]]:
    columns, build_own = _columns(model), _builder(model)
    if not related:
        return columns, "", build_own
    name, _, further = related.partition("__")
    key = model._meta.get_field(name)
    other_columns, other_joins, build_other = _joined(key.related_model, further)

    def build(row: Any) -> Any:
        instance = build_own(row[: len(columns)])
        key.set_cached_value(instance, build_other(row[len(columns) :]))
        return instance

    other = key.related_model._meta.db_table
    join = f" JOIN {other} ON {other}.id = {model._meta.db_table}.{key.column}"
    return columns + other_columns, join + other_joins, build


def _columns(model: Any) -> list[str]:
    return [f'{model._meta.db_table}."{field.column}"' for field in model._meta.concrete_fields]


def _builder(model: Any) -> Callable[[Any], Any]:
    """Applies the backend's own converters, which give SQLite's times their zone."""
    connection, fields = connections[DEFAULT_DB_ALIAS], model._meta.concrete_fields
    names = [field.attname for field in fields]
    converters = [
        (index, convert, field.cached_col)
        for index, field in enumerate(fields)
        for convert in connection.ops.get_db_converters(field.cached_col) + field.get_db_converters(connection)
    ]

    def build(row: Any) -> Any:
        values = list(row)
        for index, convert, column in converters:
            values[index] = convert(values[index], column, connection)
        return model.from_db(DEFAULT_DB_ALIAS, names, values)

    return build
