"""Every way a board or a game ends."""

from datetime import datetime, timedelta

from games.play.edit import Edit
from games.play.game.modes import MODES, rows_saved
from games.play.room import matches
from games.play.room.setters import SETTER_RULES
from games.play.state import Board, Ending, Game, PlayerKind, Seat
from games.rules import Status, places, timing


def stop_board(edit: Edit, board: Board, status: str) -> None:
    board = edit.set_board(board, status=status)
    edit.tell_board(board)
    board_finished(edit, board)


def cut_short(edit: Edit, board_id: int) -> None:
    board = edit.game.boards.get(board_id) if edit.room.running_game else None
    if board and board.is_playing:
        stop_board(edit, edit.set_board(board, cut_short=True), Status.UNFINISHED)


def board_finished(edit: Edit, board: Board) -> None:
    edit.set_board(board, move_due_at=None, row_due_at=None)
    game = edit.game
    playing = [other for other in game.boards.values() if other.is_playing]
    ends_early = MODES[game.mode].ends_early
    if not playing or (ends_early and ends_early(game)):
        end_game(edit, Ending.FINISHED, edit.now)
        return
    if board.is_won and game.due_at:
        edit.set_game(due_at=min(game.due_at, edit.now + timing.QUIET_ONCE_CRACKED))
    if people_are_done(game) and not game.is_being_set:
        for other in playing:
            edit.set_board(other, move_due_at=max(edit.now, game.starts_at))


def people_are_done(game: Game) -> bool:
    """Then bots and recordings stop taking their time. In a race of bots alone, they never do."""
    people = [board for board in game.boards.values() if board.player.is_person]
    return bool(people) and not any(board.is_playing for board in people)


def keep_time(edit: Edit) -> None:
    """End the game if its time has run out."""
    game = edit.room.game
    if game is None or game.due_at is None or edit.now < game.due_at:
        return
    if not edit.room.format.timed:  # a daily game waits until its date is over, however quiet it is
        end_game(edit, Ending.TIME_LIMIT, game.due_at)
        return
    deadline = timing.deadline(
        last_row_at=game.starts_at + timedelta(milliseconds=max(board.time_ms for board in game.boards.values())),
        cracked=game.wins > 0,
        time_limit_at=game.time_limit_at,
    )
    if edit.now < deadline:
        edit.set_game(due_at=deadline)
    else:
        # Dated by the deadline, however long the server was down.
        end_game(edit, Ending.TIME_LIMIT if deadline == game.time_limit_at else Ending.QUIET, deadline)


def end_game(edit: Edit, ending: Ending, ended_at: datetime, *, by: int | None = None) -> None:
    """`by` is the player who ended it, and so gave their own board up."""
    is_shared = edit.room.format.shared
    for board in edit.game.boards.values():
        if board.is_playing:
            is_cut_short = is_shared and board.player.id != by
            edit.set_board(board, status=Status.UNFINISHED, move_due_at=None, row_due_at=None, cut_short=is_cut_short)
        if is_shared:
            seat, is_unplayed = edit.room.seats[board.seat], not board.rows and board.status != Status.RESIGNED
            edit.set_board(board, name=_name_to_keep(seat), absent=is_unplayed and not seat.is_online, devices=())
    people = [board for board in edit.game.boards.values() if board.player.is_person and not board.absent]
    if is_shared and len(people) == 1:  # or a short time limit would take away a lone player's bad games
        edit.set_board(people[0], cut_short=False)
    _place_and_score(edit, ended_at)
    game = edit.game
    setter_name = _name_to_keep(edit.room.seats[game.setter]) if game.setter else ""
    edit.set_game(setter_name=setter_name, called_off=game.is_being_set)
    edit.set_game(ended_at=ended_at, ending=ending, due_at=None, setting_until=None)
    matches.count_game(edit)
    edit.tell_everything()


def _place_and_score(edit: Edit, ended_at: datetime) -> None:
    game = edit.game
    # In the order of their last rows, which settles a tie within one millisecond.
    sides = sorted(game.sides, key=lambda board: board.rows[-1].version if board.rows else 0)
    last_place = 1 + sum(board.is_won for board in sides)
    score = rows_saved if SETTER_RULES[edit.room.settings.secret_by].points_are_rows_saved else MODES[game.mode].points
    for side, place in zip(sides, places([board.finish for board in sides]), strict=True):
        for board in game.team_of(side):  # someone who dropped out does not share their team's place
            own_place = place if board.is_won else last_place
            board = edit.set_board(board, place=own_place, points=score(game, board), ended_at=ended_at)
            seat = edit.room.seats[board.seat]
            edit.set_seat(seat, points=seat.points + board.points)


def _name_to_keep(seat: Seat) -> str:
    """Someone else may pick up a guest's tablet and rename the seat. An account's games follow its name."""
    return seat.name if seat.player.kind == PlayerKind.GUEST else ""
