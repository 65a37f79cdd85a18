"""Which daily codes have been played in this browser. Another attempt could learn from those, so it is unranked."""

from datetime import date

from django.http import HttpRequest, HttpResponse

from frontend.visitor.cookie_lists import DAILY_ATTEMPTS
from games.models import Board
from games.sessions.identity import pupil_of


def was_played_here(request: HttpRequest, level: str, day: date) -> bool:
    """A board with no row is no attempt. Pupils share tablets, and are on no public table."""
    boards = [board for board in DAILY_ATTEMPTS.read(request) if board.isdecimal()]
    if not boards or pupil_of(request):
        return False
    return Board.objects.filter(pk__in=boards, level=level, day=day, row_count__gt=0).exists()


def note_attempt(request: HttpRequest, response: HttpResponse, board: Board) -> None:
    DAILY_ATTEMPTS.add(request, response, str(board.pk))
