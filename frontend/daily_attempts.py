"""Who has begun which daily codes in this browser."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from frontend.short_lists import DAILY_ATTEMPTS
from games.play import commands
from games.store import door


def note_attempt(request: HttpRequest, response: HttpResponse, code: str) -> None:
    """With a second attempt, every one that is still open here is unranked: each could learn from the other."""
    room = door.look(code)
    if room is None or room.game is None or room.game.day is None:
        return
    this_code = f"{room.game.day}.{room.game.level}."
    attempts = DAILY_ATTEMPTS.read(request)
    if this_code + code in attempts:
        return
    if earlier := [attempt.removeprefix(this_code) for attempt in attempts if attempt.startswith(this_code)]:
        for unranked in (*earlier, code):
            door.carry_out([door.Request(unranked, commands.Unrank())])
        if room.running_game:
            messages.info(request, _("Today's code was already played in this browser, so this game is unranked."))
    DAILY_ATTEMPTS.add(request, response, this_code + code)
