"""Keeping a room's code off a screen that strangers watch. static/js/lib/streaming.js sets the cookie.

Such a browser's addresses name the room by an alias, which works only for those seated in it.
"""

import re

from django.http import HttpRequest

COOKIE = "streaming"
_ALIAS = re.compile(r"~([0-9]{1,18})")


def is_on(request: HttpRequest) -> bool:
    return request.COOKIES.get(COOKIE) == "on"


def alias_of(room_id: int) -> str:
    return f"~{room_id}"


def room_id_in(alias: str) -> int | None:
    found = _ALIAS.fullmatch(alias)
    return int(found[1]) if found else None
