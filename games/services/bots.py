"""Boards that play by themselves: bots, and the echo of a challenger.

Their next move is a stored due time, so they carry on after a restart, on whichever process looks first.
"""

from datetime import timedelta
from random import Random
from typing import NamedTuple

from games import limits
from games.coach import History
from games.models import Board, Player, Seat, direct
from games.queries.coaching import history_of
from games.rules import Code, Level, Refused, Status, read_pegs
from games.services import endings, rows, seating
from games.services.edit import Change, RoomEdit, editing

NAMES = {"casual": "Pip", "steady": "Tess", "expert": "Nova"}
SECONDS_A_PEG = (2.0, 5.0)
THINKING_LEASE = timedelta(seconds=20)  # after which another process may take the turn


class Turn(NamedTuple):
    """All that a bot is told."""

    level: Level
    history: History
    strength: str
    seed: int


def add_bot(edit: RoomEdit, strength: str) -> None:
    bots = edit.room.seats.filter(player__kind=Player.Kind.BOT)
    if bots.seated().count() >= limits.BOTS_PER_ROOM:
        raise Refused("too_many_bots")
    if seating.is_full(edit.room):
        raise Refused("room_full")
    former = bots.filter(player__strength=strength).exclude(status=Seat.Status.SEATED).first()
    bot = (
        former.player
        if former
        else Player.objects.create(name=NAMES[strength], kind=Player.Kind.BOT, strength=strength)
    )
    seating.take_seat(edit, bot)


def begin_turn(code: str, board_id: int) -> tuple[Turn | None, list[Change]]:
    """Claim a bot's turn, to be thought about elsewhere. An echo needs no thought, and moves at once."""
    with editing(code) as edit:
        board, turn = _playing_board(edit, board_id), None
        if board and board.move_due_at and board.move_due_at <= edit.now:
            if board.player.kind == Player.Kind.ECHO:
                _echo(edit, board)
            else:
                _set_due(board, edit, THINKING_LEASE)
                turn = Turn(board.game.rules, history_of(board), board.player.strength, board.seed)
    return turn, edit.changes


def finish_turn(code: str, board_id: int, number: int, guess: Code) -> list[Change]:
    with editing(code) as edit:
        board = _playing_board(edit, board_id)
        if board and board.row_count + 1 == number:
            rows.add_row(edit, board, number, guess)
            if board.is_playing:
                seconds = Random(f"{board.seed}:{number}").uniform(*SECONDS_A_PEG) * board.game.rules.pegs
                _set_due(board, edit, timedelta(seconds=0 if endings.people_are_done(board.game) else seconds))
    return edit.changes


def _echo(edit: RoomEdit, board: Board) -> None:
    assert edit.room.challenge
    original, game = edit.room.challenge.board, board.game
    hurry = endings.people_are_done(game)
    for row in original.rows.filter(number__gt=board.row_count).order_by("number"):
        wait = game.starts_at + timedelta(milliseconds=row.time_ms) - edit.now
        if wait > timedelta() and not hurry:
            _set_due(board, edit, wait)
            return
        rows.add_row(edit, board, row.number, read_pegs(row.pegs), time_ms=row.time_ms)
    if board.is_playing:
        endings.stop_board(edit, board, Status(original.status))


def _playing_board(edit: RoomEdit, board_id: int) -> Board | None:
    game = edit.running_game
    if game is None or endings.end_if_due(edit, game):
        return None
    return game.boards.select_related("player").filter(pk=board_id, status=Status.PLAYING).first()


def _set_due(board: Board, edit: RoomEdit, wait: timedelta) -> None:
    board.move_due_at = edit.now + wait
    direct.update(board, "move_due_at")
