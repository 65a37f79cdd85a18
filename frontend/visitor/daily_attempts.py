"""Which daily codes have been played in this browser. Another attempt could learn from those, so it is unranked."""

from datetime import date

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from frontend.visitor.cookie_lists import DAILY_ATTEMPTS
from games.db.prepared import prepared
from games.models import Board
from games.sessions.identity import pupil_of


def was_played_here(request: HttpRequest, level: str, day: date) -> bool:
    """A board with no row is no attempt. Pupils share tablets, and are on no public table."""
    boards = [int(board) for board in DAILY_ATTEMPTS.read(request) if board.isdecimal() and len(board) < 19]
    if not boards or pupil_of(request):
        return False
    return bool(_played(boards, level, day))


def note_attempt(request: HttpRequest, response: HttpResponse, board: Board) -> None:
    DAILY_ATTEMPTS.add(request, response, str(board.pk))


@prepared
def _played(board_ids: list[int], level: str, day: date) -> QuerySet[Board, int]:
    return Board.objects.filter(pk__in=board_ids, level=level, day=day, row_count__gt=0).values_list("pk", flat=True)
