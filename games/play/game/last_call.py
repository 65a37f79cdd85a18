"""Last call: once the code is cracked and half of the people have stopped, each board has a clock for its next row."""

from games.play.edit import Edit
from games.play.game import endings
from games.play.state import Board, Ending, LastCall, PlayerKind, Room, Seat
from games.reasons import Reason
from games.rules import Refused, Status
from games.rules.timing import time_for_a_row


def call(edit: Edit, seat: Seat, *, on: bool) -> None:
    """Of the running game. Asking for what already holds changes nothing."""
    game, is_host = edit.game, seat.id == edit.room.hosting.host
    board = game.board_at(seat.id)
    is_free_to_call = seat.player.kind != PlayerKind.PUPIL and not (board and board.is_playing)
    if on and game.last_call == LastCall.ON:
        return
    if on and not _is_allowed(edit.room):
        raise Refused(Reason.TOO_EARLY)
    if not (is_host or (on and is_free_to_call and game.last_call != LastCall.OFF)):
        raise Refused(Reason.NOT_HOST)
    if on:
        _begin(edit)
    elif game.last_call == LastCall.ON:
        edit.set_game(last_call=LastCall.OFF)
        for board in game.boards.values():
            edit.set_board(board, row_due_at=None)
        edit.tell_everything()


def wind_on_arrival(edit: Edit, seat: Seat) -> None:
    """An absent board had no clock."""
    game = edit.room.running_game
    board = game.board_at(seat.id) if game and game.last_call == LastCall.ON else None
    if board is None or not board.is_playing or board.rows:
        return
    team = [other for other in edit.game.team_of(board) if other.is_playing]
    if not any(edit.room.seats[other.seat].is_online for other in team if other.id != board.id):
        for one in team:
            _wind(edit, one)
        edit.tell_everything()


def settle(edit: Edit) -> None:
    room, game = edit.room, edit.room.running_game
    if game is None or game.last_call == LastCall.OFF:
        return
    if not game.last_call and (room.settings.automatic_last_call or room.format.public) and _is_allowed(room):
        _begin(edit)
    if edit.game.last_call:
        _make_up_for_an_outage(edit)
        _run_clocks(edit)


def _is_allowed(room: Room) -> bool:
    assert room.game
    if not room.game.wins:
        return False
    people = [board for board in room.game.sides if board.player.is_person]
    counted = [board for board in people if not room.is_absent(board)]
    stopped = sum(not board.is_playing for board in counted)
    return 2 * stopped >= len(counted) and stopped < len(people)


def _begin(edit: Edit) -> None:
    edit.set_game(last_call=LastCall.ON)
    for board in edit.game.boards.values():
        if board.is_playing and board.player.is_person:
            _wind(edit, board)
    edit.tell_everything()


def _wind(edit: Edit, board: Board) -> None:
    edit.set_board(board, row_due_at=edit.now + time_for_a_row(edit.game.rules.pegs))


def _clocked(edit: Edit) -> list[Board]:
    return [board for board in edit.game.boards.values() if board.is_playing and board.row_due_at]


def _make_up_for_an_outage(edit: Edit) -> None:
    wound_before_it = edit.world.serving_since() + time_for_a_row(edit.game.rules.pegs)
    if interrupted := [board for board in _clocked(edit) if board.row_due_at and board.row_due_at < wound_before_it]:
        for board in interrupted:
            _wind(edit, board)
        edit.tell_everything()


def _run_clocks(edit: Edit) -> None:
    """An absent board is never timed out. But after one row's time, the game no longer waits for it."""
    for board in _clocked(edit):
        if board.row_due_at and board.row_due_at <= edit.now:
            edit.set_board(board, row_due_at=None)
            if not edit.room.is_absent(board):
                endings.stop_board(edit, edit.set_board(board, timed_out=True, cut_short=True), Status.UNFINISHED)
    if (game := edit.room.running_game) is None:
        return
    deadlines = [board.row_due_at for board in _clocked(edit) if board.row_due_at]
    if deadlines and game.due_at and min(deadlines) < game.due_at:
        edit.set_game(due_at=min(deadlines))
    elif not deadlines and all(board.player.is_person for board in game.boards.values() if board.is_playing):
        endings.end_game(edit, Ending.FINISHED, edit.now)
