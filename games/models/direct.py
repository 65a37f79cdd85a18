"""Plain SQL that reads and writes ordinary model objects, for the few queries that must be fast.

The ORM takes several times longer to build these statements than the database takes to run them.
Use it for everything else. A `where` is always a literal in the source, and values go in as parameters.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

M = TypeVar("M", bound=Model)


def select(model: type[M], where: str, *values: object, related: str = "", lock: bool = False) -> list[M]:
    """`related` names a foreign key, or a chain of them, to load too, as `select_related` would."""
    statement, build = _selection(model, where, related, lock)
    return [build(row) for row in fetch(statement, *values)]


def fetch(statement: str, *values: object) -> list[Any]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, values)  # type: ignore[arg-type]
        return list(cursor.fetchall())


def insert(instance: Model) -> None:
    """The instance does not learn its new key."""
    fields = [field for field in instance._meta.concrete_fields if not field.primary_key]
    columns, places = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    _write(f"INSERT INTO {instance._meta.db_table} ({columns}) VALUES ({places})", instance, fields)


def update(instance: Model, *names: str) -> None:
    fields: list[Any] = [instance._meta.get_field(name) for name in names]
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    _write(f"UPDATE {instance._meta.db_table} SET {assignments} WHERE id = %s", instance, [*fields, instance._meta.pk])


def _write(statement: str, instance: Model, fields: Sequence["Field[Any, Any]"]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    values = [field.get_db_prep_save(getattr(instance, field.attname), connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(statement, values)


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
