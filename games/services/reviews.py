"""Having the coach review a board, once."""

from threading import Lock

import msgspec
from django.db import connection

from games.coach.review import count_down, review
from games.models import Board, Review
from games.queries.coaching import history_of
from games.workers import reviewer

_one_at_a_time = Lock()


def ensure_review(board: Board) -> None:
    """Blocks until this board has its review, and each rival's its counts for the chart."""
    with reviewer.place_in_queue():
        release_connection()
        # Taking turns here lets a request find what the one before it has stored.
        with _one_at_a_time:
            _fill_in(board)


def _fill_in(board: Board) -> None:
    level = board.game.rules
    for rival in board.game.boards.filter(review=None, row_count__gt=0).exclude(pk=board.pk):
        counts = reviewer.run(count_down, level, history_of(rival), rival.free_rows)
        Review.objects.get_or_create(board=rival, defaults={"counts": counts})
    if not Review.objects.filter(board=board, rows__isnull=False).exists():
        rows = reviewer.run(review, level, history_of(board), board.free_rows)
        found = {"counts": [rows[0].before, *(row.after for row in rows)], "rows": msgspec.to_builtins(rows)}
        Review.objects.update_or_create(board=board, defaults=found)


def release_connection() -> None:
    """A class that waits for its reviews must not hold the whole pool."""
    if not connection.in_atomic_block:
        connection.close()
