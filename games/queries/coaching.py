"""What the coach may be asked about, and what it has found."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

import msgspec
from django.db.models import QuerySet
from django.utils import timezone

from games.coach import History
from games.coach.review import RowReview
from games.db.prepared import prepared
from games.models import Board, Game, Player, Review, Row
from games.play.output.visibility import knows_secret
from games.queries import groups
from games.rules import Guess, Hint
from games.rules.sides import one_for_each_side


def history_of(board: Board) -> History:
    return [(row.pegs, row.hint) for row in board.rows.order_by("number")]


def histories_of(board_ids: Collection[int]) -> defaultdict[int, list[tuple[Guess, Hint]]]:
    histories = defaultdict(list)
    for board_id, pegs, exact, misplaced in _rows_of(board_ids):
        histories[board_id].append((pegs, Hint(exact, misplaced)))
    return histories


def reviewable_board(game: Game, seat_id: int, viewer: Player | None) -> Board | None:
    """A review narrows the secret down, so it is only for those who may know it."""
    board = game.boards.played().filter(seat=seat_id).select_related("seat", "player").first()
    if board is None:
        return None
    cracked = (board.player == viewer and board.is_won) or groups.shares_daily_code(viewer, board.game)
    return board if knows_secret(board.game, timezone.now(), cracked=cracked) else None


def stored_review(board: Board) -> list[RowReview] | None:
    rows = Review.objects.filter(board=board).values_list("rows", flat=True).first()
    return None if rows is None else msgspec.convert(rows, list[RowReview])


def has_review(board: Board) -> bool:
    """A whole one, and not only its first rows."""
    return Review.objects.filter(board=board, is_whole=True).exists()


def counts_of_all(board: Board) -> list[Review]:
    reviews = (
        Review.objects.filter(board__game=board.game_id).exclude(counts=[]).defer("rows").select_related("board__seat")
    )
    ordered = reviews.order_by("board__place", "pk")
    shown = {review.board: review for review in ordered if review.pk == board.pk or not review.board.seat.is_removed}
    rivals = [other for other in shown if other == board or board.team is None or other.team != board.team]
    return [shown[other] for other in one_for_each_side(rivals)]


@prepared
def _rows_of(board_ids: Collection[int]) -> QuerySet[Row, Any]:
    return Row.objects.filter(board__in=board_ids).order_by("number").values_list("board", "pegs", "exact", "misplaced")
