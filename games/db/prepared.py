"""Queries that are written with the ORM, and turned into SQL only once.

Building a QuerySet and compiling it takes ten times as long as the database takes to answer most of ours.
"""

import json
from collections.abc import Callable, Collection, Hashable, Sequence
from datetime import date, datetime
from functools import lru_cache, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.expressions import RawSQL
from django.db.models.query import FlatValuesListIterable, ModelIterable, get_related_populators  # type: ignore[attr-defined]

from games.db import sql

P = ParamSpec("P")
T = TypeVar("T")

_FIELDS: dict[type, Any] = {  # a datetime is a date too, so it comes first
    datetime: models.DateTimeField(),
    date: models.DateField(),
    int: models.BigIntegerField(),
    float: models.FloatField(),
    str: models.TextField(),
}


def prepared(build: Callable[P, models.QuerySet[Any, T]]) -> Callable[P, list[T]]:
    """Makes a function that returns a QuerySet into one that returns its rows.

    `build` runs once, with a placeholder for each argument. So it must take everything that varies, such as the
    time, as a positional argument, and only hand those on to filters. It can look at None and at a bool, which get a
    statement each. The rows are instances, or those of a `values_list`.
    """

    @lru_cache(maxsize=64)
    def statement_for(vendor: str, kinds: tuple[Hashable, ...]) -> _Statement | None:
        arguments: Any = [_placeholder(vendor, number, kind) for number, kind in enumerate(kinds)]
        try:
            return _Statement(build(*arguments))  # type: ignore[call-arg]
        except EmptyResultSet:
            return None

    @wraps(build)
    def run(*arguments: P.args, **named: P.kwargs) -> list[T]:
        assert not named
        statement = statement_for(connections[DEFAULT_DB_ALIAS].vendor, tuple(map(_kind_of, arguments)))
        return statement.run(arguments) if statement else []

    return run


def first(rows: Sequence[T]) -> T | None:
    return rows[0] if rows else None


class _Argument(NamedTuple):
    number: int


class _Statement:
    def __init__(self, queryset: Any) -> None:
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = compiler.as_sql()
        self._width = compiler.col_count  # an ordering can add columns
        self._converters = compiler.get_converters([column for column, _, _ in compiler.select[: self._width]])
        self._make: Callable[[Any], Any] = tuple
        if queryset._iterable_class is FlatValuesListIterable:
            self._make = lambda row: row[0]
        elif queryset._iterable_class is ModelIterable:
            self._make = _instance_maker(compiler)

    def run(self, values: Sequence[Any]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        bound = (
            _adapted(values[one.number], connection) if type(one) is _Argument else one for one in self._parameters
        )
        rows = [list(row[: self._width]) for row in sql.fetch(self._sql, *bound)]
        for index, (converters, column) in self._converters.items():
            for convert in converters:
                for row in rows:
                    row[index] = convert(row[index], column, connection)
        return [self._make(row) for row in rows]


def _instance_maker(compiler: Any) -> Callable[[Any], Any]:
    """As Django's `ModelIterable` makes them, with those of `select_related`."""
    model, columns = compiler.klass_info["model"], compiler.klass_info["select_fields"]
    names = [compiler.select[column][0].target.attname for column in columns]
    related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

    def make(row: Any) -> Any:
        instance = model.from_db(DEFAULT_DB_ALIAS, names, row[columns[0] : columns[-1] + 1])
        for populator in related:
            populator.populate(row, instance)
        return instance

    return make


def _kind_of(value: Any) -> Hashable:
    """A type, a tuple with the type of a collection's items, or else the very value."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, Collection) and not isinstance(value, str):
        return (_kind_of(next(iter(value))),) if value else ()
    return next(kind for kind in _FIELDS if isinstance(value, kind))


def _placeholder(vendor: str, number: int, kind: Any) -> Any:
    """A collection is one parameter, so that one statement serves any length."""
    if kind in _FIELDS:
        return RawSQL("%s", [_Argument(number)], _FIELDS[kind])
    if kind and isinstance(kind, tuple):
        array = {int: "bigint", str: "text"}[kind[0]]
        items = "SELECT value FROM json_each(%s)" if vendor == "sqlite" else f"SELECT unnest(%s::{array}[])"
        return RawSQL(items, [_Argument(number)], _FIELDS[kind[0]])
    return kind


def _adapted(value: Any, connection: Any) -> Any:
    if isinstance(value, date):
        return _FIELDS[datetime if isinstance(value, datetime) else date].get_db_prep_value(value, connection)
    if isinstance(value, int | float):
        return value
    if isinstance(value, str):
        return str(value)  # and not an enum's member
    return json.dumps(list(value)) if connection.vendor == "sqlite" else list(value)
