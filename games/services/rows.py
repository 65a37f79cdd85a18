"""Playing a row."""

from typing import NamedTuple

from django.db import connection

from games import rules
from games.models import Board, Row, direct
from games.protocol.outgoing import encode
from games.queries.visibility import row_message
from games.rules import Guess, Refused, Status, read_code, read_pegs, write_pegs
from games.rules.timing import milliseconds
from games.services import endings
from games.services.edit import Change, RoomEdit, editing

_STORE_IF_UNCHANGED = """
    WITH new (version, number, pegs, exact, misplaced, time_ms, board_id, room_id) AS (
        VALUES (%s, %s, %s, %s, %s, %s, %s, %s)
    ), accepted AS (
        UPDATE games_room SET version = new.version FROM new
        WHERE id = new.room_id AND games_room.version = new.version - 1 RETURNING new.*
    ), board AS (
        UPDATE games_board SET row_count = number, time_ms = accepted.time_ms FROM accepted WHERE id = board_id
    )
    INSERT INTO games_row (version, number, pegs, exact, misplaced, time_ms, board_id)
    SELECT version, number, pegs, exact, misplaced, time_ms, board_id FROM accepted RETURNING id
"""


class Played(NamedTuple):
    answer: Change  # for the sender, whether the row is new or a resend
    changes: list[Change]


def play_row(code: str, player_id: int | None, game_id: int, number: int, pegs: Guess) -> Played:
    if connection.vendor == "postgresql" and (change := _play_without_lock(code, player_id, game_id, number, pegs)):
        return Played(change, [change])
    with editing(code) as edit:
        board = find_board(edit, player_id, game_id)
        answer = _answer_resend(edit, board, number, pegs) or add_row(edit, board, number, pegs)
    return Played(answer, edit.changes)


def find_board(edit: RoomEdit, player_id: int | None, game_id: int) -> Board:
    boards = direct.select(Board, "game_id = %s AND player_id = %s", game_id, player_id, related="game")
    if not boards:
        seat = edit.seat_of(player_id)
        unknown_game = seat and seat.is_seated and not edit.room.games.filter(pk=game_id).exists()
        raise Refused("not_started" if unknown_game else "not_seated")
    [board] = boards
    if board.game.room_id != edit.room.pk:
        raise Refused("not_started")
    if edit.room.game_id == board.game_id:
        edit.room.game = board.game  # one object, so that ending the game is seen through both
    return board


def add_row(edit: RoomEdit, board: Board, number: int, pegs: Guess, *, time_ms: int | None = None) -> Change:
    # A refusal rolls this back; the sweeper then ends the game for good.
    if endings.end_if_due(edit, board.game):
        raise Refused("board_finished")
    row = _next_row(edit, board, number, pegs, time_ms)
    direct.insert(row)
    direct.update(board, "status", "row_count", "time_ms")
    change = _row_change(edit, board, row, Status(board.status))
    edit.changes.append(change)
    if not board.is_playing:
        endings.board_finished(edit, board)
    return change


def _play_without_lock(code: str, player_id: int | None, game_id: int, number: int, pegs: Guess) -> Change | None:
    """Two trips to PostgreSQL instead of seven, for a row that ends nothing and meets no other change.

    Whatever could forbid the row also moves the room's version on, so the version stands in for the lock.
    Returns None, with nothing stored, for every other row and every refusal.
    """
    where = "games_board.game_id = %s AND player_id = %s AND code = %s"
    boards = direct.select(Board, where, game_id, player_id, code, related="game__room")
    if not boards:
        return None
    [board] = boards
    edit = RoomEdit(board.game.room)
    try:
        row = _next_row(edit, board, number, pegs)
    except Refused:
        return None
    if not board.is_playing or board.game.is_due(edit.now):
        return None
    values = (row.version, row.number, row.pegs, row.exact, row.misplaced, row.time_ms, board.pk, edit.room.pk)
    return _row_change(edit, board, row, Status.PLAYING) if direct.fetch(_STORE_IF_UNCHANGED, *values) else None


def _next_row(edit: RoomEdit, board: Board, number: int, pegs: Guess, time_ms: int | None = None) -> Row:
    """Score the row, and move the board and the room on. It stores nothing."""
    game = board.game
    if not board.is_playing:
        raise Refused("board_finished")
    if edit.now < game.starts_at:
        raise Refused("not_started")
    if number != board.row_count + 1:
        raise Refused("wrong_row")
    hint, board.status = rules.play(game.rules, read_code(game.secret), number, pegs)
    board.row_count = number
    board.time_ms = milliseconds(edit.now - game.starts_at) if time_ms is None else time_ms
    return Row(
        board=board,
        number=number,
        pegs=write_pegs(pegs),
        exact=hint.exact,
        misplaced=hint.misplaced,
        time_ms=board.time_ms,
        version=edit.next_version(),
    )


def _answer_resend(edit: RoomEdit, board: Board, number: int, pegs: Guess) -> Change | None:
    if not 1 <= number <= board.row_count:
        return None
    row = board.rows.get(number=number)
    if read_pegs(row.pegs) != tuple(pegs):
        return None
    game = board.game
    return _row_change(edit, board, row, rules.play(game.rules, read_code(game.secret), number, pegs).status)


def _row_change(edit: RoomEdit, board: Board, row: Row, status: Status) -> Change:
    return Change(
        edit.room.code,
        row.version,
        text=encode(row_message(board.game, board, row, status, own=False)),
        owner=board.player_id,
        owner_text=encode(row_message(board.game, board, row, status, own=True)),
    )
