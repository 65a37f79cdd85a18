"""Playing a row."""

from datetime import timedelta
from uuid import UUID

from games import rules
from games.play.edit import Edit
from games.play.game import endings, team_boards
from games.play.game.turns import turn_of
from games.play.output import views, visibility
from games.play.output.changes import Change
from games.play.state import Board, Game, LastCall, Row
from games.protocol import incoming
from games.protocol.outgoing import encode
from games.reasons import Reason
from games.rules import Guess, Refused, Status
from games.rules.timing import milliseconds, time_for_a_row


def guess(edit: Edit, player_id: int | None, message: incoming.Guess, sender: UUID | None) -> Change | None:
    """Returns the first answer again if this very row has been played, even in an earlier game."""
    game, board = find_board(edit, player_id, message.game)
    number, pegs = message.row, tuple(message.pegs)
    if 1 <= number <= board.row_count and board.rows[number - 1].pegs == pegs:
        status = rules.play(game.rules, game.secret, number, pegs).status
        return _row_change(edit, game, board, number, status, sender)
    add_row(edit, board, number, pegs, sender=sender)
    return None


def add_row(
    edit: Edit, board: Board, number: int, pegs: Guess, *, time_ms: int | None = None, sender: UUID | None = None
) -> Board:
    game = edit.game
    elapsed = game.elapsed(edit.now)
    if not board.is_playing:
        raise Refused(Reason.BOARD_FINISHED)
    if game.is_being_set or elapsed < timedelta():
        raise Refused(Reason.NOT_STARTED)
    if number != board.row_count + 1:
        raise Refused(Reason.WRONG_ROW)
    hint, status = rules.play(game.rules, game.secret, number, pegs)
    if board.team is not None:
        team_boards.take_turn(edit, board)
    if time_ms is None:
        time_ms = max(milliseconds(elapsed), board.time_ms)
    has_a_clock = game.last_call == LastCall.ON and board.player.is_person and status == Status.PLAYING
    due_at = edit.now + time_for_a_row(game.rules.pegs) if has_a_clock else None
    by = None if board.team is None else board.seat
    row = Row(number, tuple(pegs), hint.exact, hint.misplaced, time_ms, edit.next_version(), by)
    board = edit.set_board(board, rows=(*board.rows, row), status=status, row_due_at=due_at)
    # Every copy is made before anything is told or ended, or the game could end with half a team still playing.
    copies = [] if board.team is None else team_boards.copy_row(edit, board)
    edit.changes.append(_row_change(edit, game, board, number, status, sender))
    for copy in copies:
        edit.changes.append(_row_change(edit, game, copy, number, status, None))
    if not board.is_playing:
        endings.board_finished(edit, board)
    return board


def find_game(edit: Edit, game_id: int) -> Game | None:
    latest = edit.room.game
    return latest if latest and latest.id == game_id else edit.world.past_game(edit.room.id, game_id)


def find_board(edit: Edit, player_id: int | None, game_id: int) -> tuple[Game, Board]:
    game = find_game(edit, game_id)
    if game and (board := game.board_of(player_id)):
        return game, board
    seat = edit.room.seat_of(player_id)
    raise Refused(Reason.NOT_STARTED if game is None and seat and seat.is_seated else Reason.NOT_SEATED)


def _row_change(edit: Edit, game: Game, board: Board, number: int, status: str, sender: UUID | None) -> Change:
    def text(*, own: bool = False, knows: bool = False) -> str:
        allowed = visibility.visible(game, edit.now, own=own, knows=knows)
        return encode(views.row_message(game, board, number, status, allowed, edit.now, turn))

    turn = turn_of(edit.room, edit.game, board, edit.now) if board.team is not None and not game.is_over else None
    knowers = tuple(visibility.knowers(edit.room, game))
    return Change(
        edit.room.code,
        board.rows[number - 1].version,
        text(),
        owner=board.player.id,
        owner_text=text(own=True),
        sender=sender,
        knowers=knowers,
        knowers_text=text(knows=True) if knowers else "",
    )
