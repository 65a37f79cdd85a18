"""A room as stored, with nothing hidden. Only `games.queries.visibility` turns it into messages."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from games.models import Board, Connection, Game, Room, Seat, direct

_ROWS_OF_A_GAME = """
    SELECT board_id, pegs, exact, misplaced, games_row.time_ms
    FROM games_row JOIN games_board ON games_board.id = board_id WHERE game_id = %s ORDER BY number
"""
_SHOWN_SEATS = """
    room_id = %s AND (status = 'seated' OR games_seat.id IN (SELECT seat_id FROM games_board WHERE game_id = %s))
    ORDER BY seated_at, games_seat.id
"""


class PlayedRow(NamedTuple):
    pegs: str
    exact: int
    misplaced: int
    time_ms: int


class PlayedBoard(NamedTuple):
    board: Board
    rows: list[PlayedRow]


@dataclass(frozen=True)
class Snapshot:
    room: Room
    game: Game | None
    seats: list[Seat]
    boards: list[PlayedBoard]
    connections: set[UUID]


def take_snapshot(room: Room, game: Game | None) -> Snapshot:
    """Hold the room's lock while calling this, so that every part belongs to the same version."""
    return Snapshot(
        room,
        game,
        seats=direct.select(Seat, _SHOWN_SEATS, room.pk, room.game_id, related="player"),
        boards=with_rows(game, boards_of(game)) if game else [],
        connections={connection.pk for connection in direct.select(Connection, "room_id = %s", room.pk)},
    )


def boards_of(game: Game) -> list[Board]:
    return direct.select(Board, "game_id = %s ORDER BY id", game.pk)


def with_rows(game: Game, boards: list[Board]) -> list[PlayedBoard]:
    rows: defaultdict[int, list[PlayedRow]] = defaultdict(list)
    if any(board.row_count for board in boards):
        for board_id, *fields in direct.fetch(_ROWS_OF_A_GAME, game.pk):
            rows[board_id].append(PlayedRow(*fields))
    return [PlayedBoard(board, rows[board.pk]) for board in boards]
