"""A pupil's session, which lasts only while it is in use."""

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.models import Pupil
from games.services import devices
from games.sessions.identity import CARD_SESSION_KEY, GUEST_SESSION_KEY, PUPIL_SEEN_KEY, find_guest, player_of, pupil_of

CLASS_SESSION_KEY = "class"
SIGN_IN_KEY = "sign_in"
# A guest has nothing but their cookie, so theirs waits here, and outlasts the pupil's.
GUEST_ASIDE_COOKIE = "guest_aside"
SEEN_EVERY_SECONDS = 60


def become_pupil(request: HttpRequest, response: HttpResponse, pupil: Pupil) -> None:
    """Whoever was logged in is logged out: a teacher's account must not be left in a pupil's hands."""
    before, gives_up_seat = player_of(request), _is_latest_tablet(request)
    if guest := find_guest(request.session.get(GUEST_SESSION_KEY)):
        secure, age = settings.SESSION_COOKIE_SECURE, settings.SESSION_COOKIE_AGE
        name = f"{GUEST_ASIDE_COOKIE}_{settings.INSTALLATION}"
        response.set_signed_cookie(name, str(guest.pk), max_age=age, secure=secure, httponly=True, samesite="Lax")
    auth.logout(request)
    now = timezone.now().timestamp()
    request.session.update({CARD_SESSION_KEY: pupil.card, CLASS_SESSION_KEY: pupil.group.code, PUPIL_SEEN_KEY: now})
    request.session[SIGN_IN_KEY] = pupil.sign_ins
    request.session.set_expiry(0)
    if before == pupil.player:
        devices.recheck_sockets(pupil.player)
    elif before:
        devices.hand_over(before, gives_up_seat=gives_up_seat)


def end_pupils_session(request: HttpRequest) -> str | None:
    """Returns the link by which they came in."""
    code: str | None = request.session.get(CLASS_SESSION_KEY)
    pupil, gives_up_seat = pupil_of(request), _is_latest_tablet(request)
    request.session.flush()
    if pupil:
        devices.hand_over(pupil.player, gives_up_seat=gives_up_seat)
    return code


def _is_latest_tablet(request: HttpRequest) -> bool:
    """A pupil who has moved to another keeps their seat when this one changes hands."""
    pupil = pupil_of(request)
    return pupil is not None and request.session.get(SIGN_IN_KEY) == pupil.sign_ins


def note_use(request: HttpRequest) -> None:
    now = timezone.now().timestamp()
    if now - request.session[PUPIL_SEEN_KEY] > SEEN_EVERY_SECONDS:
        request.session[PUPIL_SEEN_KEY] = now


def bring_guest_back(request: HttpRequest) -> str | None:
    """Returns the name of the cookie, if it has served. Another site's is not signed with this one's key."""
    if CARD_SESSION_KEY not in request.session:
        for name in request.COOKIES:
            if name.startswith(GUEST_ASIDE_COOKIE) and (guest_id := request.get_signed_cookie(name, "")):
                request.session.setdefault(GUEST_SESSION_KEY, int(guest_id))
                return name
    return None
