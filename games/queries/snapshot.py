"""A room as stored, with nothing hidden. Only `games.queries.visibility` turns it into messages."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from games.models import Board, Game, Room, Row, Seat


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


def take_snapshot(room: Room) -> Snapshot:
    """Hold the room's lock while calling this, so that every part belongs to the same version."""
    game = room.game
    boards = with_rows(game, list(game.boards.order_by("pk"))) if game else []
    shown = Q(status=Seat.Status.SEATED) | Q(pk__in=[played.board.seat_id for played in boards])
    seats = list(room.seats.filter(shown).select_related("player").order_by("seated_at", "pk"))
    return Snapshot(room, game, seats, boards, set(room.connections.values_list("pk", flat=True)))


def with_rows(game: Game, boards: list[Board]) -> list[PlayedBoard]:
    rows: defaultdict[int, list[PlayedRow]] = defaultdict(list)
    if any(board.row_count for board in boards):
        stored = Row.objects.filter(board__game=game).order_by("number")
        for board_id, *fields in stored.values_list("board_id", *PlayedRow._fields):
            rows[board_id].append(PlayedRow(*fields))
    return [PlayedBoard(board, rows[board.pk]) for board in boards]
