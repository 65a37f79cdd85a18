"""Which player a session belongs to."""

from collections.abc import Mapping
from hashlib import sha256

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest

from games.models import Account, Player
from games.play.state import PlayerKind
from games.sessions.store import SessionStore

GUEST_SESSION_KEY = "guest"


def player_of(request: HttpRequest) -> Player | None:
    if isinstance(request.user, Account):
        return request.user.player
    return guest_of(request)


def guest_of(request: HttpRequest) -> Player | None:
    return find_guest(request.session.get(GUEST_SESSION_KEY))


def find_guest(guest_id: int | None) -> Player | None:
    """One who was merged into another guest is that guest. To be an account takes its password."""
    guest = Player.objects.filter(pk=guest_id, kind=PlayerKind.GUEST).first() if guest_id else None
    return find_guest(guest.merged_into_id) if guest and guest.merged_into_id else guest


def browser_of(cookies: Mapping[str, str]) -> str:
    """Every page gives a browser a CSRF cookie, so it tells visitors apart without storing a session for each."""
    token = cookies.get(settings.CSRF_COOKIE_NAME, "")
    return sha256(token.encode(errors="replace")).hexdigest()[:16] if token else ""


def player_of_session(session_key: str) -> Player | None:
    """The same checks as a page makes, for a socket that has only the cookie."""
    if not (session_key.isascii() and session_key.isalnum()):
        return None
    request = HttpRequest()
    request.session = _ReadOnlySession(session_key)
    request.user = auth.get_user(request)
    return player_of(request)


class _ReadOnlySession(SessionStore):
    def flush(self) -> None:
        """Left to the next page, which can then say why the session has ended."""
