"""What the coach may be asked about, and what it has found."""

import msgspec

from games.coach import History
from games.coach.review import RowReview
from games.models import Board, Player, Review, Room
from games.queries.visibility import knows_secret
from games.rules import Status, read_pegs


def history_of(board: Board) -> History:
    return [(read_pegs(row.pegs), row.hint) for row in board.rows.order_by("number")]


def practice_board(room: Room, player: Player | None) -> Board | None:
    """The only running game that the coach will speak of."""
    if room.kind != Room.Kind.PRACTICE or room.game is None:
        return None
    return room.game.boards.filter(player=player, status=Status.PLAYING).first()


def reviewable_board(slug: str, seat_id: int, viewer: Player | None) -> Board | None:
    """A review narrows the secret down, so it is only for those who may know it."""
    finished = Board.objects.filter(game__slug=slug, seat=seat_id, place__isnull=False, row_count__gt=0)
    board = finished.select_related("game", "seat", "player").first()
    return board if board and knows_secret(board.game, board if board.player == viewer else None) else None


def stored_review(board: Board) -> list[RowReview] | None:
    rows = Review.objects.filter(board=board).values_list("rows", flat=True).first()
    return None if rows is None else msgspec.convert(rows, list[RowReview])


def counts_of_all(board: Board) -> list[Review]:
    reviews = Review.objects.filter(board__game=board.game_id).defer("rows").select_related("board__seat")
    return list(reviews.order_by("board__place", "pk"))
