"""What one viewer may see of a room.

Messages are built by listing what goes out, and `sight` alone decides on pegs and hints.
"""

from datetime import datetime
from typing import NamedTuple

from django.utils import timezone
from msgspec import UNSET

from games.models import Board, Game, Room, Row, Seat
from games.protocol import outgoing
from games.queries.snapshot import PlayedBoard, PlayedRow, Snapshot
from games.rules import Status, read_code, read_pegs
from games.rules.timing import milliseconds


class Sight(NamedTuple):
    pegs: bool
    hints: bool


def sight(game: Game, *, own: bool) -> Sight:
    pegs = own or is_revealed(game)
    return Sight(pegs, hints=pegs or not game.hide_hints)


def is_revealed(game: Game) -> bool:
    """Whether the secret and every board's pegs are open to all. Others still have today's daily code to play."""
    return game.is_over and (game.day is None or game.day < timezone.now().date())


def knows_secret(game: Game, own_board: Board | None) -> bool:
    return is_revealed(game) or (game.is_over and own_board is not None and own_board.is_won)


def state_for(snapshot: Snapshot, player_id: int | None, now: datetime) -> outgoing.State:
    you = next((seat.pk for seat in snapshot.seats if seat.player_id == player_id and seat.is_seated), None)
    return outgoing.State(
        version=snapshot.room.version,
        room=room_view(snapshot.room),
        you=you,
        seats=[seat_view(seat) for seat in snapshot.seats],
        game=game_view(snapshot.game, snapshot.boards, player_id, now) if snapshot.game else None,
    )


def row_message(game: Game, board: Board, row: Row, status: Status, *, own: bool) -> outgoing.Row:
    view = _row_view(row, sight(game, own=own))
    return outgoing.Row(
        version=row.version,
        game=game.pk,
        seat=board.seat_id,
        row=row.number,
        exact=view.exact,
        misplaced=view.misplaced,
        status=status,
        pegs=view.pegs,
    )


def room_view(room: Room) -> outgoing.RoomView:
    return outgoing.RoomView(
        code=room.code,
        kind=room.kind,
        level=room.level,
        mode=room.mode,
        time_limit=room.time_limit,
        hide_hints=room.hide_hints,
        locked=room.locked,
        host=room.acting_host_id,
        owner=room.host_id,
    )


def seat_view(seat: Seat) -> outgoing.SeatView:
    return outgoing.SeatView(
        id=seat.pk,
        name=seat.name,
        kind=seat.player.kind,
        online=seat.is_online,
        seated=seat.is_seated,
        watching=seat.watching,
        ready=seat.ready,
        points=seat.points,
        strength=seat.player.strength or UNSET,
    )


def game_view(game: Game, boards: list[PlayedBoard], player_id: int | None, now: datetime) -> outgoing.GameView:
    elapsed_ms = milliseconds((game.ended_at or now) - game.starts_at)
    own_board = next((played.board for played in boards if played.board.player_id == player_id), None)
    return outgoing.GameView(
        id=game.pk,
        number=game.number,
        phase="over" if game.is_over else "playing",
        level=game.level,
        mode=game.mode,
        starts_in_ms=0 if game.is_over else milliseconds(game.starts_at - now),
        elapsed_ms=elapsed_ms,
        ends_in_ms=milliseconds(game.time_limit_at - now) if game.time_limit_at and not game.is_over else None,
        quiet_ms=max(0, elapsed_ms - max((played.board.time_ms for played in boards), default=0)),
        boards=[_board_view(game, played, player_id) for played in boards],
        secret=read_code(game.secret) if knows_secret(game, own_board) else UNSET,
        day=game.day or UNSET,
        ending=game.ending or UNSET,
        replay=game.slug if game.is_over else UNSET,
    )


def _board_view(game: Game, played: PlayedBoard, player_id: int | None) -> outgoing.BoardView:
    board = played.board
    allowed = sight(game, own=board.player_id == player_id)
    view = outgoing.BoardView(board.seat_id, board.status, [_row_view(row, allowed) for row in played.rows])
    if board.place is not None:
        view.time_ms, view.place, view.points = board.time_ms, board.place, board.points
    return view


def _row_view(row: Row | PlayedRow, allowed: Sight) -> outgoing.RowView:
    return outgoing.RowView(
        exact=row.exact if allowed.hints else None,
        misplaced=row.misplaced if allowed.hints else None,
        pegs=read_pegs(row.pegs) if allowed.pegs else UNSET,
    )
