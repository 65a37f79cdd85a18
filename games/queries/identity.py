"""Which player a session belongs to."""

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

from games.models import Account, Player

GUEST_SESSION_KEY = "guest"


def player_of(request: HttpRequest) -> Player | None:
    if isinstance(request.user, Account):
        return request.user.player
    return guest_of(request)


def guest_of(request: HttpRequest) -> Player | None:
    guest_id = request.session.get(GUEST_SESSION_KEY)
    return Player.objects.filter(pk=guest_id, kind=Player.Kind.GUEST).first() if guest_id else None


def player_of_session(session_key: str) -> Player | None:
    """The same checks as a page makes, for a socket that has only the cookie."""
    if not (session_key.isascii() and session_key.isalnum()):
        return None
    request = HttpRequest()
    request.session = SessionStore(session_key)
    request.user = auth.get_user(request)
    return player_of(request)
