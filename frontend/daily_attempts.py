"""Who has begun today's codes in this browser. A cookie holds it, since logging out empties the session."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.play import commands
from games.store import door

COOKIE = "daily_attempts"
MOST_REMEMBERED = 16
SECONDS_KEPT = 2 * 24 * 3600


def note_attempt(request: HttpRequest, response: HttpResponse, code: str) -> None:
    """With a second attempt, every one that is still open here is unranked: each could learn from the other."""
    room = door.look(code)
    if room is None or room.game is None or room.game.day is None:
        return
    this_code = f"{room.game.day}.{room.game.level}."
    attempts = (request.get_signed_cookie(COOKIE, "") or "").split()
    if this_code + code in attempts:
        return
    if earlier := [attempt.removeprefix(this_code) for attempt in attempts if attempt.startswith(this_code)]:
        for unranked in (*earlier, code):
            door.carry_out([door.Request(unranked, commands.Unrank())])
        if room.running_game:
            messages.info(request, _("Today's code was already played in this browser, so this game is unranked."))
    response.set_signed_cookie(
        COOKIE,
        " ".join([*attempts, this_code + code][-MOST_REMEMBERED:]),
        max_age=SECONDS_KEPT,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
