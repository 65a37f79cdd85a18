"""Django's `Paginator` counts every row, which these pages never need."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    number: int = 1
    has_next: bool = False
    skipped: int = 0

    def convert(self, whole_list: Callable[[list[T]], list[U]]) -> "Page[U]":
        return Page(whole_list(self.items), self.number, self.has_next, self.skipped)


def paginate(items: Sequence[T] | QuerySet[Any, T], number: int, size: int) -> Page[T]:
    skipped = (number - 1) * size
    found = list(items[skipped : skipped + size + 1])
    return Page(found[:size], number, len(found) > size, skipped)
