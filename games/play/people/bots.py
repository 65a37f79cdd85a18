"""Boards that play by themselves: bots, and the recording of a challenger.

Their next move is a stored due time, so they carry on after a restart, on whichever process looks first.
"""

from datetime import timedelta
from random import Random
from typing import NamedTuple

from games import limits
from games.play.commands import BotRow
from games.play.edit import Edit
from games.play.game import endings, rows
from games.play.people import seating
from games.play.state import Board, PlayerKind, Seat
from games.play.world import Named
from games.reasons import Reason
from games.rules import Guess, Hint, Level, Refused

NAMES = {"casual": ("Pip", "Bix"), "steady": ("Tess", "Otto"), "expert": ("Nova", "Vega")}
SECONDS_A_PEG = (2.0, 5.0)
THINKING_LEASE = timedelta(seconds=20)  # after which another process may take the turn


class Turn(NamedTuple):
    """All that a bot is told."""

    level: Level
    history: list[tuple[Guess, Hint]]
    strength: str
    seed: int
    free_rows: int  # at the start of the history

    @property
    def number(self) -> int:
        return len(self.history) - self.free_rows + 1


def add_bot(edit: Edit, strength: str) -> None:
    bots = [seat for seat in edit.room.seats.values() if seat.player.kind == PlayerKind.BOT]
    if sum(seat.is_seated for seat in bots) >= limits.BOTS_PER_ROOM:
        raise Refused(Reason.TOO_MANY_BOTS)
    if edit.room.is_full:
        raise Refused(Reason.ROOM_FULL)
    former = next((seat.player for seat in bots if seat.player.strength == strength and not seat.is_seated), None)
    name = NAMES[strength][0]
    if former:
        seating.take_seat(edit, Named(former, name))
    else:
        seat_new_bot(edit, strength, name)


def seat_new_bot(edit: Edit, strength: str, name: str) -> Seat:
    return seating.take_seat(edit, Named(seating.new_player(edit, PlayerKind.BOT, strength), name))


def claim_turn(edit: Edit, board_id: int) -> Turn | None:
    """A bot's turn is thought about elsewhere. A recording needs no thought, and moves at once."""
    board = _playing_board(edit, board_id)
    if board is None or board.move_due_at is None or edit.now < board.move_due_at:
        return None
    if board.player.kind == PlayerKind.RECORDING:
        _play_recording(edit, board)
        return None
    edit.set_board(board, move_due_at=edit.now + THINKING_LEASE)
    return Turn(edit.game.rules, edit.game.history_of(board), board.player.strength, board.seed, len(board.given))


def play_row(edit: Edit, move: BotRow) -> None:
    board = _playing_board(edit, move.board)
    if board is None or board.row_count + 1 != move.number:
        return
    board = rows.add_row(edit, board, move.number, move.pegs)
    if board.is_playing:
        seconds = Random(f"{board.seed}:{move.number}").uniform(*SECONDS_A_PEG) * edit.game.rules.pegs
        wait = timedelta(seconds=0 if endings.people_are_done(edit.game) else seconds)
        edit.set_board(board, move_due_at=edit.now + wait)


def _play_recording(edit: Edit, board: Board) -> None:
    assert edit.room.challenge
    original = edit.world.original(edit.room.challenge).board
    assert original
    hurry = endings.people_are_done(edit.game)
    for row in original.rows[board.row_count :]:
        due_at = edit.game.starts_at + timedelta(milliseconds=row.time_ms)
        if edit.now < due_at and not hurry:
            edit.set_board(board, move_due_at=due_at)
            return
        board = rows.add_row(edit, board, board.row_count + 1, row.pegs, time_ms=row.time_ms)
    if board.is_playing:
        endings.stop_board(edit, board, original.status)


def _playing_board(edit: Edit, board_id: int) -> Board | None:
    board = edit.game.boards.get(board_id) if edit.room.game else None
    return board if board and board.is_playing else None
