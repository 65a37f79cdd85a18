"""Which daily codes have been begun in this browser. A second attempt could learn from the first, so it is unranked."""

from datetime import date

from django.http import HttpRequest, HttpResponse

from frontend.visitor.cookie_lists import DAILY_ATTEMPTS
from games.sessions.identity import pupil_of


def was_begun_here(request: HttpRequest, level: str, day: date) -> bool:
    """Pupils share tablets, and are on no public table."""
    return not pupil_of(request) and any(
        attempt.startswith(f"{day}.{level}.") for attempt in DAILY_ATTEMPTS.read(request)
    )


def note_attempt(request: HttpRequest, response: HttpResponse, level: str, day: date) -> None:
    DAILY_ATTEMPTS.add(request, response, f"{day}.{level}.")
