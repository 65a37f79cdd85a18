"""Keeping a room's code off a screen that strangers watch.

Such a browser's addresses name the room by an alias, which works only for those seated in it.
"""

import re

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase

COOKIE = "streaming"
_ALIAS = re.compile(r"~([0-9]{1,18})")


def is_on(request: HttpRequest) -> bool:
    return request.COOKIES.get(COOKIE) == "on"


def remember(response: HttpResponseBase, *, on: bool) -> None:
    """The server writes the cookie, because Safari drops one that a script wrote after 7 days."""
    age = settings.SESSION_COOKIE_AGE if on else 0
    response.set_cookie(COOKIE, "on" if on else "", max_age=age, secure=settings.SESSION_COOKIE_SECURE, samesite="Lax")


def alias_of(room_id: int) -> str:
    return f"~{room_id}"


def room_id_in(alias: str) -> int | None:
    found = _ALIAS.fullmatch(alias)
    return int(found[1]) if found else None
