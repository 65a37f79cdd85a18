from collections.abc import Callable

from django.db import transaction


def afterwards(service: Callable[..., object], *arguments: object, **fields: object) -> None:
    """Outside the admin's one long transaction, which would hold players' locks while taking rooms'."""
    transaction.on_commit(lambda: service(*arguments, **fields))
