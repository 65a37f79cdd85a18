"""Saving events. Those of many rooms are gathered, and each kind is written by one statement."""

from collections import defaultdict
from collections.abc import Hashable
from secrets import randbits
from typing import assert_never

import msgspec
from django.utils import timezone

from games.models.direct import Values, execute_many, stored, upsert
from games.play import events
from games.play.state import Board, Game, Room, Seat
from games.rules import write_pegs
from games.rules.head_start import write_given
from games.rules.levels import write_level
from games.store import records

_PLAYER = "INSERT INTO games_player (id, name, kind, strength, created_at) VALUES {}"
_GUEST_NAME = "UPDATE games_player SET name = %s WHERE id = %s AND kind = 'guest' AND merged_into_id IS NULL"
_NO_BOARD = "DELETE FROM games_board WHERE id = %s"
_NO_SEAT = "DELETE FROM games_seat WHERE id = %s"
_NO_CONNECTION = "DELETE FROM games_connection WHERE id = %s"
_CONNECTION = "INSERT INTO games_connection (id, room_id, player_id, process) VALUES {}"
_SEAT = upsert(
    "games_seat",
    "id room_id",
    "player_id name status seated_at away_since watching ready owed_board points head_start invited_by_id invited_at",
)
_GAME = upsert(
    "games_game",
    "id room_id number slug kind level mode hide_hints struck custom ranked",
    "setter_id secret day starts_at time_limit_at due_at ended_at setting_until ending setter_name drawn called_off",
)
_BOARD = upsert(
    "games_board",
    "id game_id seed",
    "seat_id player_id status ranked row_count time_ms place points move_due_at given name absent",
)
_PROGRESS = "UPDATE games_board SET status = %s, row_count = %s, time_ms = %s WHERE id = %s"
_ROW = "INSERT INTO games_row (board_id, number, pegs, exact, misplaced, time_ms, version) VALUES {}"
_ROOM = """
    UPDATE games_room SET game_id = %s, host_id = %s, stand_in_id = %s, stand_in_due_at = %s,
        level = %s, mode = %s, time_limit = %s, hide_hints = %s, locked = %s, muted = %s,
        secret_by = %s, rounds = %s, custom = %s, series = %s, gathers_until = %s, zone = %s, spectators = %s
    WHERE id = %s
"""
_VERSION = "UPDATE games_room SET version = %s, stamp = %s WHERE id = %s"

# Foreign keys are checked at the commit, so the order serves only the unique constraints.
_ORDER = (
    *(_PLAYER, _GUEST_NAME, _NO_BOARD, _NO_CONNECTION, _CONNECTION, _SEAT, _NO_SEAT),
    *(_GAME, _BOARD, _PROGRESS, _ROW, _ROOM, _VERSION),
)


class Writer:
    def __init__(self) -> None:
        # By statement and then by what they describe, so that only the latest values of each thing are written.
        self._pending: defaultdict[str, dict[Hashable, Values]] = defaultdict(dict)
        self.ended: list[Game] = []

    def add(self, before: Room, happened: list[events.Event], after: Room) -> int:
        """Returns the room's new stamp."""
        room = before
        for event in happened:
            room = after if event is happened[-1] else events.apply(room, event)
            self._add(event, room)
        if _own_parts(before) != _own_parts(after):
            self._pending[_ROOM][after.id] = _own_fields(after)
        stamp = randbits(63)
        self._pending[_VERSION][after.id] = (after.version, stamp, after.id)
        return stamp

    def flush(self) -> None:
        """Write what has been gathered, so that it can be read back."""
        for statement in _ORDER:
            if gathered := self._pending.pop(statement, None):
                execute_many(statement, list(gathered.values()))

    def finish(self) -> None:
        self.flush()
        records.count_games(self.ended)

    def _add(self, event: events.Event, room: Room) -> None:
        pending = self._pending
        match event:
            case events.RowPlayed(board_id, row):
                assert room.game
                board = room.game.boards[board_id]
                played = (write_pegs(row.pegs), row.exact, row.misplaced, row.time_ms, row.version)
                pending[_ROW][board_id, board.row_count] = (board_id, board.row_count, *played)
                pending[_PROGRESS][board_id] = (board.status, board.row_count, board.time_ms, board_id)
            case (
                events.VersionRaised()
                | events.SettingsChanged()
                | events.HostingChanged()
                | events.SeriesChanged()
                | events.GatheringEnded()
                | events.SpectatorsChanged()
            ):
                pass  # the room's own row is written once, by `add`
            case events.BoardChanged(board):
                assert room.game
                pending[_BOARD][board.id] = _board(board, room.game)
                pending[_PROGRESS].pop(board.id, None)
            case events.BoardDropped(board_id):
                pending[_BOARD].pop(board_id, None)
                pending[_NO_BOARD][board_id] = (board_id,)
            case events.SeatChanged(seat):
                pending[_SEAT][seat.id] = _seat(seat, room)
            case events.SeatDropped(seat_id):
                pending[_NO_SEAT][seat_id] = (seat_id,)
            case events.GameChanged(game):
                pending[_GAME][game.id] = _game(game, room)
            case events.GameEnded(game):
                pending[_GAME][game.id] = _game(game, room)
                self.ended.append(game)
            case events.Connected(connection, player_id, process):
                pending[_CONNECTION][connection] = (connection.hex, room.id, player_id, process.hex)
            case events.Disconnected(connection):
                pending[_CONNECTION].pop(connection, None)
                pending[_NO_CONNECTION][connection] = (connection.hex,)
            case events.PlayerMade(player, name):
                pending[_PLAYER][player.id] = (player.id, name, player.kind, player.strength, stored(timezone.now()))
            case events.GuestRenamed(player_id, name):
                pending[_GUEST_NAME][player_id] = (name, player_id)
            case _:
                assert_never(event)


def _own_parts(room: Room) -> object:
    return room.game and room.game.id, room.hosting, room.settings, room.series, room.gathers_until, room.spectators


def _own_fields(room: Room) -> Values:
    hosting, settings = room.hosting, room.settings
    return (
        *(room.game and room.game.id, hosting.owner, hosting.stand_in, stored(hosting.stand_in_due_at)),
        *(settings.level, settings.mode, settings.time_limit, settings.hide_hints, settings.locked, settings.muted),
        *(settings.secret_by, settings.rounds, write_level(settings.custom), msgspec.json.encode(room.series).decode()),
        *(stored(room.gathers_until), settings.zone, " ".join(room.spectators), room.id),
    )


def _seat(seat: Seat, room: Room) -> Values:
    return (
        *(seat.id, room.id, seat.player.id, seat.name, seat.status, stored(seat.seated_at), stored(seat.away_since)),
        *(seat.watching, seat.ready, seat.owed_board, seat.points, seat.head_start),
        *(seat.invited_by, stored(seat.invited_at)),
    )


def _game(game: Game, room: Room) -> Values:
    times = map(stored, (game.day, game.starts_at, game.time_limit_at, game.due_at, game.ended_at, game.setting_until))
    return (
        *(game.id, room.id, game.number, game.slug, game.kind, game.level, game.mode, game.hide_hints, False),
        *(write_level(game.custom), game.ranked, game.setter),
        *(write_pegs(game.secret), *times, game.ending, game.setter_name, game.drawn, game.called_off),
    )


def _board(board: Board, game: Game) -> Values:
    return (
        *(board.id, game.id, board.seed, board.seat, board.player.id, board.status, board.ranked),
        *(
            board.row_count,
            board.time_ms,
            board.place,
            board.points,
            stored(board.move_due_at),
            write_given(board.given),
            board.name,
            board.absent,
        ),
    )
