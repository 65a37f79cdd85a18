"""Every way a board or a game ends."""

import logging
from datetime import timedelta

from django.db.models import F

from games.models import Board, Game, Player, Seat, direct
from games.queries.snapshot import boards_of
from games.rules import Finish, Mode, Status, standings, timing
from games.services import records
from games.services.edit import RoomEdit

logger = logging.getLogger(__name__)


def stop_board(edit: RoomEdit, board: Board, status: Status) -> None:
    if end_if_due(edit, board.game):
        return
    board.status = status
    direct.update(board, "status")
    edit.tell_board(board)
    board_finished(edit, board)


def board_finished(edit: RoomEdit, board: Board) -> None:
    game = board.game
    if board.move_due_at:
        board.move_due_at = None
        direct.update(board, "move_due_at")
    playing = direct.select(Board, "game_id = %s AND status = 'playing'", game.pk)
    if not playing or (board.is_won and game.mode == Mode.FIRST_TO_CRACK):
        end_game(edit, game, Game.Ending.FINISHED)
        return
    if board.is_won and game.due_at:
        game.due_at = min(game.due_at, edit.now + timing.QUIET_ONCE_CRACKED)
        direct.update(game, "due_at")
    if all(other.move_due_at for other in playing) and people_are_done(game):
        game.boards.filter(status=Status.PLAYING).update(move_due_at=edit.now)


def people_are_done(game: Game) -> bool:
    """Then bots and echoes stop taking their time. In a race of bots alone, they never do."""
    people = game.boards.exclude(player__kind__in=[Player.Kind.BOT, Player.Kind.ECHO])
    statuses = set(people.values_list("status", flat=True))
    return bool(statuses) and Status.PLAYING not in statuses


def end_if_due(edit: RoomEdit, game: Game) -> bool:
    """End a race whose time has run out, and say whether it had."""
    if not game.is_due(edit.now):
        return False
    boards = boards_of(game)
    deadline = timing.deadline(
        last_row_at=game.starts_at + timedelta(milliseconds=max(board.time_ms for board in boards)),
        cracked=any(board.is_won for board in boards),
        time_limit_at=game.time_limit_at,
    )
    if edit.now < deadline:
        game.due_at = deadline
        direct.update(game, "due_at")
        return False
    # Dated by the deadline, however long the server was down.
    game.ended_at = deadline
    end_game(edit, game, Game.Ending.TIME_LIMIT if deadline == game.time_limit_at else Game.Ending.QUIET)
    return True


def end_game(edit: RoomEdit, game: Game, ending: Game.Ending) -> None:
    game.ended_at, game.ending, game.due_at = game.ended_at or edit.now, ending, None
    direct.update(game, "ended_at", "ending", "due_at")

    boards = boards_of(game)
    for board in boards:
        if board.is_playing:
            board.status = Status.UNFINISHED
    # When such a race runs its course, the only unfinished boards are of players whom the host removed.
    by_removal = ending == Game.Ending.FINISHED and game.mode == Mode.FEWEST_ROWS
    results = standings(
        [Finish(Status(board.status), board.row_count, board.time_ms) for board in boards],
        ended_by_host=ending == Game.Ending.HOST or by_removal,
    )
    for board, (place, points) in zip(boards, results, strict=True):
        board.place, board.points, board.move_due_at = place, points, None
        direct.update(board, "status", "place", "points", "move_due_at")
        if points:
            Seat.objects.filter(pk=board.seat_id).update(points=F("points") + points)

    records.count_game(game, boards)
    logger.info("Room %s: game %d is over (%s)", edit.room.code, game.number, ending)
    edit.tell_everything()
