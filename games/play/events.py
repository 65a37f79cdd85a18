"""What can happen to a room. `apply` follows each event in memory, and `games.store.writer` in the database."""

from collections.abc import Mapping
from typing import TypeVar, assert_never
from uuid import UUID

from msgspec import Struct
from msgspec.structs import replace

from games.play.state import Board, Game, Hosting, Player, Room, Row, Seat, Series, Settings

K = TypeVar("K")
V = TypeVar("V")


class VersionRaised(Struct, frozen=True):
    """Something that the room shows has changed."""


class SettingsChanged(Struct, frozen=True):
    settings: Settings


class HostingChanged(Struct, frozen=True):
    hosting: Hosting


class SeriesChanged(Struct, frozen=True):
    series: Series


class GatheringEnded(Struct, frozen=True):
    """A public race takes nobody else."""


class SpectatorsChanged(Struct, frozen=True):
    spectators: tuple[str, ...]


class SeatChanged(Struct, frozen=True):
    seat: Seat


class SeatDropped(Struct, frozen=True):
    seat: int


class GameChanged(Struct, frozen=True):
    """It started, or its own fields changed. Its boards have events of their own."""

    game: Game


class GameEnded(Struct, frozen=True):
    """With every board placed. The leaderboards follow from this."""

    game: Game


class BoardChanged(Struct, frozen=True):
    board: Board


class BoardDropped(Struct, frozen=True):
    board: int


class RowPlayed(Struct, frozen=True):
    board: int
    row: Row
    status: str


class Connected(Struct, frozen=True):
    connection: UUID
    player: int | None
    process: UUID


class Disconnected(Struct, frozen=True):
    connection: UUID


class PlayerMade(Struct, frozen=True):
    """A bot, or an echo."""

    player: Player
    name: str


class GuestRenamed(Struct, frozen=True):
    player: int
    name: str


Event = (
    RowPlayed
    | VersionRaised
    | SettingsChanged
    | HostingChanged
    | SeriesChanged
    | GatheringEnded
    | SpectatorsChanged
    | SeatChanged
    | SeatDropped
    | GameChanged
    | GameEnded
    | BoardChanged
    | BoardDropped
    | Connected
    | Disconnected
    | PlayerMade
    | GuestRenamed
)


def apply(room: Room, event: Event) -> Room:
    match event:
        case RowPlayed():
            board = _boards(room)[event.board]
            board = replace(board, rows=(*board.rows, event.row), status=event.status)
            return replace(_with_boards(room, {**_boards(room), board.id: board}), version=event.row.version)
        case VersionRaised():
            return replace(room, version=room.version + 1)
        case BoardChanged(board):
            return _with_boards(room, {**_boards(room), board.id: board})
        case BoardDropped(board_id):
            return _with_boards(room, _without(_boards(room), board_id))
        case SeatChanged(seat):
            return replace(room, seats={**room.seats, seat.id: seat})
        case SeatDropped(seat_id):
            return replace(room, seats=_without(room.seats, seat_id))
        case GameChanged(game) | GameEnded(game):
            return replace(room, game=game)
        case SettingsChanged(settings):
            return replace(room, settings=settings)
        case HostingChanged(hosting):
            return replace(room, hosting=hosting)
        case SeriesChanged(series):
            return replace(room, series=series)
        case SpectatorsChanged(spectators):
            return replace(room, spectators=spectators)
        case GatheringEnded():
            return replace(room, gathers_until=None)
        case Connected(connection, player_id):
            return replace(room, connections={**room.connections, connection: player_id})
        case Disconnected(connection):
            return replace(room, connections=_without(room.connections, connection))
        case PlayerMade() | GuestRenamed():
            return room
        case _:
            assert_never(event)


def _boards(room: Room) -> Mapping[int, Board]:
    assert room.game
    return room.game.boards


def _with_boards(room: Room, boards: Mapping[int, Board]) -> Room:
    assert room.game
    return replace(room, game=replace(room.game, boards=boards))


def _without(items: Mapping[K, V], dropped: K) -> dict[K, V]:
    return {key: value for key, value in items.items() if key != dropped}
