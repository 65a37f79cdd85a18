"""The frame around every write to a room: its lock, its version, and the list of what changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils import timezone
from msgspec import Struct

from games.models import Board, Game, Room, Seat, direct
from games.protocol import outgoing
from games.queries import visibility
from games.rules import Refused


class Change(Struct, frozen=True, array_like=True):
    """One thing to tell a room's sockets, already encoded."""

    room: str
    version: int | None  # None for something that is not stored, such as a reaction
    text: str | None  # None when everyone needs a whole new state
    owner: int | None = None  # the player who gets `owner_text` instead
    owner_text: str | None = None

    def text_for(self, player_id: int | None) -> str | None:
        return self.owner_text if self.owner is not None and self.owner == player_id else self.text


class RoomEdit:
    def __init__(self, room: Room) -> None:
        self.room = room
        # Read after the room, so that times follow the order of versions.
        self.now = timezone.now()
        self.changes: list[Change] = []
        self.unsaved: set[str] = set()

    def set(self, **fields: Any) -> None:
        """Change the room's own fields. They are written once, when the edit ends."""
        for name, value in fields.items():
            setattr(self.room, name, value)
        self.unsaved.update(fields)

    def next_version(self) -> int:
        self.set(version=self.room.version + 1)
        return self.room.version

    @property
    def game(self) -> Game | None:
        """The room's latest."""
        if self.room.game_id and not Room.game.is_cached(self.room):
            [self.room.game] = direct.select(Game, "id = %s", self.room.game_id)
        return self.room.game

    @property
    def running_game(self) -> Game | None:
        return self.game if self.game and not self.game.is_over else None

    def seat_of(self, player_id: int | None) -> Seat | None:
        """The player's seat, even one that they have left."""
        seats = direct.select(Seat, "room_id = %s AND player_id = %s", self.room.pk, player_id, related="player")
        return seats[0] if seats else None

    def seated(self) -> list[Seat]:
        """Longest-seated first."""
        where = "room_id = %s AND status = 'seated' ORDER BY seated_at, games_seat.id"
        return direct.select(Seat, where, self.room.pk, related="player")

    def tell_room(self) -> None:
        self._tell(outgoing.RoomChanged(self.next_version(), visibility.room_view(self.room)))

    def save_seat(self, seat: Seat) -> None:
        seat.save()
        self._tell(outgoing.SeatChanged(self.next_version(), visibility.seat_view(seat)))

    def tell_board(self, board: Board) -> None:
        self._tell(outgoing.BoardChanged(self.next_version(), board.game_id, board.seat_id, board.status))

    def tell_everything(self) -> None:
        self.changes.append(Change(self.room.code, self.next_version(), text=None))

    def _tell(self, message: outgoing.RoomChanged | outgoing.SeatChanged | outgoing.BoardChanged) -> None:
        self.changes.append(Change(self.room.code, message.version, outgoing.encode(message)))


@contextmanager
def editing(code: str) -> Iterator[RoomEdit]:
    # The lock makes two tabs, or two servers, take turns. SQLite ignores it, and locks the whole file.
    with transaction.atomic():
        rooms = direct.select(Room, "code = %s", code, lock=True)
        if not rooms:
            raise Refused("no_such_room")
        edit = RoomEdit(rooms[0])
        yield edit
        if edit.unsaved:
            direct.update(edit.room, *edit.unsaved)
