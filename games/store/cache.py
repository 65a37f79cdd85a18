"""The rooms that this process holds in memory. The database is still the only truth: no decision uses one unchecked.

A room's stamp is drawn afresh at every write, so one that was never committed, or was rolled back with its database,
matches nothing.
"""

from collections.abc import Collection, Container

from django.db import transaction

from games import models
from games.db import sql
from games.play.state import Room
from games.store.loading import load_rooms

_rooms: dict[str, Room] = {}


def lock_rooms(codes: Collection[str], *, skip_busy: bool = False) -> dict[str, Room]:
    """Those that exist, as they are now. SQLite has no locks for rows: a transaction holds its whole file."""
    found = _versions(codes, lock="SKIP LOCKED" if skip_busy else "")
    rooms = _still_true(found)
    if stale := [code for code, _, _ in found if code not in rooms]:
        rooms |= load_rooms(stale)
    return rooms


def read_room(code: str) -> Room | None:
    """As it is stored, for a page. It takes a lock only if a change gets in its way."""
    found = _versions([code])
    if not found:
        return None
    if room := _still_true(found).get(code):
        return room
    # A stamp that is still the same afterwards vouches for all the parts.
    loaded = load_rooms([code]).get(code)
    if loaded and _versions([code]) == [(code, loaded.version, loaded.stamp)]:
        _rooms[code] = loaded
        return loaded
    with transaction.atomic(savepoint=False):
        return lock_rooms([code]).get(code)


def held(code: str) -> Room | None:
    """Unchecked, for what it is harmless to get late."""
    return _rooms.get(code)


def keep(rooms: dict[str, Room]) -> None:
    _rooms.update(rooms)


def forget(codes: Collection[str]) -> None:
    for code in codes:
        _rooms.pop(code, None)


def keep_only(codes: Container[str]) -> None:
    forget([code for code in list(_rooms) if code not in codes])


def _versions(codes: Collection[str], lock: str | None = None) -> list[tuple[str, int, int]]:
    return sql.select_among(models.Room, ("code", "version", "stamp"), codes, lock=lock)


def _still_true(found: list[tuple[str, int, int]]) -> dict[str, Room]:
    kept = ((_rooms.get(code), version, stamp) for code, version, stamp in found)
    return {room.code: room for room, version, stamp in kept if room and (room.version, room.stamp) == (version, stamp)}
