"""The frame around every write to a room: its lock, its version, and the list of what changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils import timezone
from msgspec import Struct

from games.models import Board, Game, Room, Seat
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
        # Read with the lock held, so that times follow the order of versions.
        self.now = timezone.now()
        self.changes: list[Change] = []
        self.unsaved: dict[str, Any] = {}

    def set(self, **fields: Any) -> None:
        """Change the room's own fields. They are written once, when the edit ends."""
        for name, value in fields.items():
            setattr(self.room, name, value)
        self.unsaved |= fields

    def next_version(self) -> int:
        self.set(version=self.room.version + 1)
        return self.room.version

    @property
    def running_game(self) -> Game | None:
        game = self.room.game
        return game if game and not game.is_over else None

    def seat_of(self, player_id: int | None) -> Seat | None:
        """The player's seat, even one that they have left."""
        return self.room.seats.select_related("player").filter(player=player_id).first() if player_id else None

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
        try:
            edit = RoomEdit(Room.objects.select_for_update(no_key=True).get(code=code))
        except Room.DoesNotExist:
            raise Refused("no_such_room") from None
        yield edit
        if edit.unsaved:
            Room.objects.filter(pk=edit.room.pk).update(**edit.unsaved)
