"""One decision in the making: the events so far, the room that they lead to, and what to tell its sockets."""

from typing import Any

from msgspec.structs import replace

from games.play import events, sight
from games.play.changes import Change
from games.play.state import Board, Game, Room, Seat, Series
from games.play.world import World
from games.protocol import outgoing


class Edit:
    """The `set_` methods start from the value as it is now, so the one that they are given may be out of date."""

    def __init__(self, room: Room, world: World) -> None:
        self.room, self.world, self.now = room, world, world.now()
        self.events: list[events.Event] = []
        self.changes: list[Change] = []

    def record(self, event: events.Event) -> None:
        self.events.append(event)
        self.room = events.apply(self.room, event)

    @property
    def game(self) -> Game:
        assert self.room.game
        return self.room.game

    def set_settings(self, **fields: Any) -> None:
        if (settings := replace(self.room.settings, **fields)) != self.room.settings:
            self.record(events.SettingsChanged(settings))

    def set_hosting(self, **fields: Any) -> None:
        if (hosting := replace(self.room.hosting, **fields)) != self.room.hosting:
            self.record(events.HostingChanged(hosting))

    def set_series(self, series: Series) -> None:
        if series != self.room.series:
            self.record(events.SeriesChanged(series))

    def set_seat(self, seat: Seat, **fields: Any) -> Seat:
        before = self.room.seats.get(seat.id)
        if (seat := replace(before or seat, **fields)) != before:
            self.record(events.SeatChanged(seat))
        return seat

    def set_game(self, **fields: Any) -> None:
        self.record(events.GameChanged(replace(self.game, **fields)))

    def set_board(self, board: Board, **fields: Any) -> Board:
        before = self.game.boards.get(board.id)
        if (board := replace(before or board, **fields)) != before:
            self.record(events.BoardChanged(board))
        return board

    def tell_room(self) -> None:
        self._tell(outgoing.RoomChanged(self._next_version(), sight.room_view(self.room)))

    def tell_seat(self, seat: Seat) -> None:
        [view] = sight.seat_views(self.room, [self.room.seats[seat.id]])
        self._tell(outgoing.SeatChanged(self._next_version(), view))

    def tell_board(self, board: Board) -> None:
        self._tell(outgoing.BoardChanged(self._next_version(), self.game.id, board.seat, board.status))

    def tell_everything(self) -> None:
        self.changes.append(Change(self.room.code, self._next_version(), whole=True))

    def _next_version(self) -> int:
        self.record(events.VersionRaised())
        return self.room.version

    def _tell(self, message: outgoing.RoomChanged | outgoing.SeatChanged | outgoing.BoardChanged) -> None:
        self.changes.append(Change(self.room.code, message.version, outgoing.encode(message)))
