"""Playing a row."""

from typing import NamedTuple

from games import rules
from games.models import Board, Game, Row, direct
from games.protocol.outgoing import encode
from games.queries.visibility import row_message
from games.rules import Guess, Refused, Status, read_code, read_pegs, write_pegs
from games.rules.timing import milliseconds
from games.services import endings
from games.services.edit import Change, RoomEdit, editing


class Played(NamedTuple):
    answer: Change  # for the sender, whether the row is new or a resend
    changes: list[Change]


def play_row(code: str, player_id: int | None, game_id: int, number: int, pegs: Guess) -> Played:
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
    game = board.game
    # A refusal rolls this back; the sweeper then ends the game for good.
    if endings.end_if_due(edit, game) or not board.is_playing:
        raise Refused("board_finished")
    if edit.now < game.starts_at:
        raise Refused("not_started")
    if number != board.row_count + 1:
        raise Refused("wrong_row")
    hint, status = rules.play(game.rules, read_code(game.secret), number, pegs)

    row = Row(
        board=board,
        number=number,
        pegs=write_pegs(pegs),
        exact=hint.exact,
        misplaced=hint.misplaced,
        time_ms=milliseconds(edit.now - game.starts_at) if time_ms is None else time_ms,
        version=edit.next_version(),
    )
    direct.insert(row)
    board.status, board.row_count, board.time_ms = status, number, row.time_ms
    direct.update(board, "status", "row_count", "time_ms")
    change = _row_change(edit, game, board, row, status)
    edit.changes.append(change)
    if not board.is_playing:
        endings.board_finished(edit, board)
    return change


def _answer_resend(edit: RoomEdit, board: Board, number: int, pegs: Guess) -> Change | None:
    if not 1 <= number <= board.row_count:
        return None
    row = board.rows.get(number=number)
    if read_pegs(row.pegs) != tuple(pegs):
        return None
    game = board.game
    return _row_change(edit, game, board, row, rules.play(game.rules, read_code(game.secret), number, pegs).status)


def _row_change(edit: RoomEdit, game: Game, board: Board, row: Row, status: Status) -> Change:
    return Change(
        edit.room.code,
        row.version,
        text=encode(row_message(game, board, row, status, own=False)),
        owner=board.player_id,
        owner_text=encode(row_message(game, board, row, status, own=True)),
    )
