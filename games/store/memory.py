"""The rooms that this process holds in memory. The database is still the only truth: nothing here is used unchecked.

A room's version counts what it shows. Its stamp is drawn afresh at every write, shown or not, so a room that was
never committed, or was rolled back with its database, matches nothing.
"""

from collections.abc import Collection, Container

from django.db import connection, transaction

from games.models.direct import among, fetch
from games.store.loading import Stamped, load_rooms

_VERSIONS = "SELECT code, version, stamp FROM games_room WHERE {} ORDER BY code"

_rooms: dict[str, Stamped] = {}


def lock_rooms(codes: Collection[str], *, skip_busy: bool = False) -> dict[str, Stamped]:
    """Those that exist, as they are now. SQLite has no locks for rows: a transaction holds its whole file."""
    statement = _VERSIONS
    if connection.features.has_select_for_update:
        statement += " FOR NO KEY UPDATE SKIP LOCKED" if skip_busy else " FOR NO KEY UPDATE"
    found = fetch(*among(statement, "code", codes))
    rooms = _still_true(found)
    if stale := [code for code, _, _ in found if code not in rooms]:
        rooms |= load_rooms(stale)
    return rooms


def read_room(code: str) -> Stamped | None:
    """As it is now. A page's reading takes a lock only if a change gets in its way."""
    found = fetch(*among(_VERSIONS, "code", [code]))
    if not found:
        return None
    if held := _still_true(found).get(code):
        return held
    # Every write changes the stamp, so one that is still the same afterwards vouches for all the parts.
    loaded = load_rooms([code]).get(code)
    if loaded and fetch(*among(_VERSIONS, "code", [code])) == [(code, loaded.room.version, loaded.stamp)]:
        _rooms[code] = loaded
        return loaded
    with transaction.atomic(savepoint=False):
        return lock_rooms([code]).get(code)


def keep(rooms: dict[str, Stamped]) -> None:
    _rooms.update(rooms)


def forget(codes: Collection[str]) -> None:
    """After changing their tables by other means, while holding their locks."""
    for code in codes:
        _rooms.pop(code, None)


def keep_only(codes: Container[str]) -> None:
    for code in list(_rooms):
        if code not in codes:
            _rooms.pop(code, None)


def _still_true(found: list[tuple[str, int, int]]) -> dict[str, Stamped]:
    return {
        code: held
        for code, version, stamp in found
        if (held := _rooms.get(code)) and (held.room.version, held.stamp) == (version, stamp)
    }
