"""Every way a board or a game ends."""

from datetime import datetime, timedelta

from msgspec.structs import replace

from games.play import matches
from games.play.edit import Edit
from games.play.events import GameEnded
from games.play.modes import MODES
from games.play.state import Board, Ending, Game
from games.play.ways import WAYS, rows_saved
from games.rules import Status, timing


def stop_board(edit: Edit, board: Board, status: str) -> None:
    board = edit.set_board(board, status=status)
    edit.tell_board(board)
    board_finished(edit, board)


def board_finished(edit: Edit, board: Board) -> None:
    edit.set_board(board, move_due_at=None)
    game = edit.game
    playing = [other for other in game.boards.values() if other.is_playing]
    if not playing or MODES[game.mode].is_decided_by(board):
        end_game(edit, Ending.FINISHED, edit.now)
        return
    if board.is_won and game.due_at:
        edit.set_game(due_at=min(game.due_at, edit.now + timing.QUIET_ONCE_CRACKED))
    if people_are_done(game) and not game.is_being_set:
        for other in playing:
            edit.set_board(other, move_due_at=max(edit.now, game.starts_at))


def people_are_done(game: Game) -> bool:
    """Then bots and echoes stop taking their time. In a race of bots alone, they never do."""
    people = [board for board in game.boards.values() if board.player.is_person]
    return bool(people) and not any(board.is_playing for board in people)


def keep_time(edit: Edit) -> None:
    """End the game if its time has run out."""
    game = edit.room.game
    if game is None or game.due_at is None or edit.now < game.due_at:
        return
    deadline = timing.deadline(
        last_row_at=game.starts_at + timedelta(milliseconds=max(board.time_ms for board in game.boards.values())),
        cracked=any(board.is_won for board in game.boards.values()),
        time_limit_at=game.time_limit_at,
    )
    if edit.now < deadline:
        edit.set_game(due_at=deadline)
    else:
        # Dated by the deadline, however long the server was down.
        end_game(edit, Ending.TIME_LIMIT if deadline == game.time_limit_at else Ending.QUIET, deadline)


def end_game(edit: Edit, ending: Ending, ended_at: datetime) -> None:
    for board in edit.game.boards.values():
        if board.is_playing:
            edit.set_board(board, status=Status.UNFINISHED, move_due_at=None)
    # In the order of their last rows, which settles a tie within one millisecond.
    boards = sorted(edit.game.boards.values(), key=lambda board: board.rows[-1].version if board.rows else 0)
    way = WAYS[edit.room.settings.secret_by]
    for board, (place, for_place) in zip(boards, MODES[edit.game.mode].standings(boards, ending), strict=True):
        points = rows_saved(edit.game.rules, board) if way.points_are_rows_saved else for_place
        edit.set_board(board, place=place, points=points)
        seat = edit.room.seats[board.seat]
        edit.set_seat(seat, points=seat.points + points)
    edit.record(GameEnded(replace(edit.game, ended_at=ended_at, ending=ending, due_at=None, setting_until=None)))
    matches.count_game(edit)
    edit.tell_everything()
