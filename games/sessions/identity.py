"""Which player a session belongs to."""

from collections.abc import Collection, Mapping
from hashlib import sha256
from typing import cast

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games import limits
from games.db import sql
from games.db.prepared import first, prepared
from games.models import Account, Player, Pupil
from games.sessions.store import SessionStore

DEVICE_COOKIE = "device"
GUEST_SESSION_KEY = "guest"
CARD_SESSION_KEY = "card"
PUPIL_SEEN_KEY = "seen"


def player_of(request: HttpRequest) -> Player | None:
    if isinstance(request.user, Account):
        return request.user.player
    pupil = pupil_of(request)
    return pupil.player if pupil else guest_of(request)


def pupil_of(request: HttpRequest) -> Pupil | None:
    """The session holds their card's token, so a new card ends it."""
    card = request.session.get(CARD_SESSION_KEY)
    if not card or _is_idle(request.session[PUPIL_SEEN_KEY]):
        return None
    found = vars(request).setdefault("_pupils", {})  # a page asks several times
    if card not in found:
        found[card] = first(_pupils_with(card))
    return cast(Pupil | None, found[card])


@prepared
def _pupils_with(card: str) -> QuerySet[Pupil]:
    return Pupil.objects.select_related("member__player", "member__group").filter(card=card)


def idle_pupil_sessions(session_keys: Collection[str]) -> set[str]:
    stored = sql.select_among(Session, ("session_key", "session_data"), session_keys)
    return {key for key, data in stored if _is_idle(SessionStore().decode(data).get(PUPIL_SEEN_KEY, 0))}


def _is_idle(seen_at: float) -> bool:
    return timezone.now().timestamp() - seen_at > limits.PUPIL_IDLE.total_seconds()


def guest_of(request: HttpRequest) -> Player | None:
    return find_guest(request.session.get(GUEST_SESSION_KEY))


def find_guest(guest_id: int | None) -> Player | None:
    """One who was merged into another guest is that guest. To be an account takes its password."""
    guest = sql.get(Player, guest_id) if guest_id else None
    if guest is None or not guest.is_guest:
        return None
    return find_guest(guest.merged_into_id) if guest.merged_into_id else guest


def browser_of(cookies: Mapping[str, str]) -> str:
    """Every page gives a browser a CSRF cookie, so it tells visitors apart without storing a session for each."""
    return _mark_of(cookies.get(settings.CSRF_COOKIE_NAME, ""))


def device_of(cookies: Mapping[str, str]) -> str:
    """Unlike that cookie, this one outlasts logging in and out. A team game keeps a browser in one team by it."""
    return _mark_of(cookies.get(DEVICE_COOKIE, ""))


def _mark_of(token: str) -> str:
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
