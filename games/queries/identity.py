"""Which player a session belongs to."""

from typing import Any

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from django.utils import timezone

from games.models import Account, Player, direct
from games.play.state import PlayerKind

GUEST_SESSION_KEY = "guest"


def player_of(request: HttpRequest) -> Player | None:
    if isinstance(request.user, Account):
        return request.user.player
    return guest_of(request)


def guest_of(request: HttpRequest) -> Player | None:
    guest_id = request.session.get(GUEST_SESSION_KEY)
    found = direct.select(Player, "id = %s AND kind = %s", guest_id, PlayerKind.GUEST) if guest_id else []
    return found[0] if found else None


def player_of_session(session_key: str) -> Player | None:
    """The same checks as a page makes, for a socket that has only the cookie."""
    if not (session_key.isascii() and session_key.isalnum()):
        return None
    request = HttpRequest()
    request.session = _QuickSession(session_key)
    request.user = auth.get_user(request)
    return player_of(request)


class _QuickSession(SessionStore):
    """After a restart, every socket's session is read within seconds."""

    key_salt = SessionStore().key_salt  # Django takes it from the name of the class

    def load(self) -> dict[str, Any]:
        found = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
        rows = direct.fetch(found, self.session_key, direct.stored(timezone.now()))
        return self.decode(rows[0][0]) if rows else {}
