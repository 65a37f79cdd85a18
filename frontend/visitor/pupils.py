"""A pupil's session, which lasts only while the browser is open and in use."""

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.models import Member
from games.services import accounts
from games.sessions.identity import CARD_SESSION_KEY, GUEST_SESSION_KEY, PUPIL_SEEN_KEY, find_guest, player_of

CLASS_SESSION_KEY = "class"
# A guest has nothing but their cookie, so theirs waits here, and outlasts the pupil's.
GUEST_ASIDE_COOKIE = "guest_aside"
SEEN_EVERY_SECONDS = 60


def become_pupil(request: HttpRequest, response: HttpResponse, pupil: Member) -> None:
    """Whoever was logged in is logged out: a teacher's account must not be left in a pupil's hands."""
    before = player_of(request)
    if guest := find_guest(request.session.get(GUEST_SESSION_KEY)):
        secure, age = settings.SESSION_COOKIE_SECURE, settings.SESSION_COOKIE_AGE
        response.set_signed_cookie(
            GUEST_ASIDE_COOKIE, str(guest.pk), max_age=age, secure=secure, httponly=True, samesite="Lax"
        )
    auth.logout(request)
    now = timezone.now().timestamp()
    request.session.update({CARD_SESSION_KEY: pupil.card, CLASS_SESSION_KEY: pupil.group.code, PUPIL_SEEN_KEY: now})
    request.session.set_expiry(0)
    if before:
        accounts.recheck_sockets(before)


def end_pupils_session(request: HttpRequest) -> str | None:
    """Returns the link by which they came in."""
    code: str | None = request.session.get(CLASS_SESSION_KEY)
    request.session.flush()
    return code


def note_use(request: HttpRequest) -> None:
    now = timezone.now().timestamp()
    if now - request.session[PUPIL_SEEN_KEY] > SEEN_EVERY_SECONDS:
        request.session[PUPIL_SEEN_KEY] = now


def bring_guest_back(request: HttpRequest) -> bool:
    """Whether the cookie has served."""
    guest_id = request.get_signed_cookie(GUEST_ASIDE_COOKIE, "")
    if not guest_id or CARD_SESSION_KEY in request.session:
        return False
    request.session.setdefault(GUEST_SESSION_KEY, int(guest_id))
    return True
