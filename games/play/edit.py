"""One decision in the making: the room as it has become so far, and what to tell its clients."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar
from uuid import UUID

from msgspec import UNSET
from msgspec.structs import replace

from games.play.output import views
from games.play.output.changes import Change
from games.play.state import Board, Game, Player, Room, Seat
from games.play.world import World
from games.protocol import outgoing

K = TypeVar("K")
V = TypeVar("V")


class Edit:
    """The `set_` methods start from the value as it is now, so the one that they are given may be out of date.

    What does not change stays the same object, by which the store finds the difference.
    """

    def __init__(self, room: Room, world: World) -> None:
        self.room, self.world, self.now = room, world, world.now()
        self.changes: list[Change] = []
        self.replaced_game: Game | None = None
        self.new_players: list[Player] = []

    @property
    def game(self) -> Game:
        assert self.room.game
        return self.room.game

    def set_room(self, **fields: Any) -> None:
        if any(getattr(self.room, name) != value for name, value in fields.items()):
            self.room = replace(self.room, **fields)

    def set_settings(self, **fields: Any) -> None:
        self.set_room(settings=replace(self.room.settings, **fields))

    def set_hosting(self, **fields: Any) -> None:
        self.set_room(hosting=replace(self.room.hosting, **fields))

    def set_series(self, **fields: Any) -> None:
        self.set_room(series=replace(self.room.series, **fields))

    def set_seat(self, seat: Seat, **fields: Any) -> Seat:
        before = self.room.seats.get(seat.id)
        if (seat := replace(before or seat, **fields)) != before:
            self.room = replace(self.room, seats={**self.room.seats, seat.id: seat})
        return seat

    def set_seats(self, seats: Iterable[Seat], **fields: Any) -> None:
        """At one go, since an old room may have thousands."""
        changed = {seat.id: new for seat in seats if (new := replace(seat, **fields)) != seat}
        if changed:
            self.room = replace(self.room, seats={**self.room.seats, **changed})

    def begin_game(self, game: Game) -> None:
        self.replaced_game, self.room = self.room.game, replace(self.room, game=game)

    def set_game(self, **fields: Any) -> None:
        self.room = replace(self.room, game=replace(self.game, **fields))

    def set_board(self, board: Board, **fields: Any) -> Board:
        before = self.game.boards.get(board.id)
        if (board := replace(before or board, **fields)) != before:
            self.set_game(boards={**self.game.boards, board.id: board})
        return board

    def drop_seat(self, seat: Seat) -> None:
        self.set_room(seats=_without(self.room.seats, seat.id))

    def drop_board(self, board: Board) -> None:
        self.set_game(boards=_without(self.game.boards, board.id))

    def drop_connection(self, connection: UUID) -> None:
        self.set_room(connections=_without(self.room.connections, connection))

    def next_version(self) -> int:
        self.room = replace(self.room, version=self.room.version + 1)
        return self.room.version

    def tell_room(self) -> None:
        self._tell(outgoing.RoomChanged(self.next_version(), views.room_view(self.room)))

    def tell_seat(self, seat: Seat) -> None:
        [view] = views.seat_views(self.room, [self.room.seats[seat.id]])
        self._tell(outgoing.SeatChanged(self.next_version(), view))

    def tell_board(self, board: Board) -> None:
        timed_out = board.timed_out or UNSET
        self._tell(outgoing.BoardChanged(self.next_version(), self.game.id, board.seat, board.status, timed_out))

    def tell_without_storing(self, message: outgoing.Reacted | outgoing.GroupKept) -> None:
        self.changes.append(Change(self.room.code, None, outgoing.encode(message)))

    def tell_everything(self) -> None:
        self.changes.append(Change(self.room.code, self.next_version(), whole=True))

    def _tell(self, message: outgoing.RoomChanged | outgoing.SeatChanged | outgoing.BoardChanged) -> None:
        self.changes.append(Change(self.room.code, message.version, outgoing.encode(message)))


def _without(items: Mapping[K, V], dropped: K) -> dict[K, V]:
    return {key: value for key, value in items.items() if key != dropped}
