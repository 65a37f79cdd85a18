"""Reading rooms into the engine's values, in the same few statements however many they are."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple
from uuid import UUID

import msgspec
from msgspec.structs import replace

from games.models.direct import among, aware, fetch
from games.play.state import Board, Game, Hosting, Player, Room, Row, Seat, Series, Settings
from games.rules import read_code, read_pegs
from games.rules.head_start import read_given
from games.rules.levels import read_level

_ROOMS = """
    SELECT id, code, kind, version, stamp, game_id, challenge_id, host_id, stand_in_id, stand_in_due_at,
        level, mode, time_limit, hide_hints, locked, muted, secret_by, rounds, custom, series, gathers_until,
        zone, among_strangers, spectators
    FROM games_room WHERE {}
"""
_SEATS = """
    SELECT room_id, games_seat.id, player_id, kind, strength, seated_at, away_since,
        games_seat.name, status, watching, ready, owed_board, points, head_start, invited_by_id, invited_at
    FROM games_seat JOIN games_player ON games_player.id = player_id WHERE {} ORDER BY games_seat.id
"""
_CONNECTIONS = "SELECT room_id, id, player_id FROM games_connection WHERE {}"
_GAMES = """
    SELECT id, number, slug, kind, level, mode, hide_hints, secret, starts_at, day, time_limit_at, due_at, ended_at,
        ending, custom, setter_id, setting_until, ranked, setter_name, drawn, called_off
    FROM games_game WHERE {}
"""
_BOARDS = """
    SELECT game_id, games_board.id, seat_id, player_id, kind, strength, status, ranked, place, points, move_due_at,
        seed, given, games_board.name, absent
    FROM games_board JOIN games_player ON games_player.id = player_id WHERE {} ORDER BY games_board.id
"""
_ROWS = """
    SELECT board_id, pegs, exact, misplaced, games_row.time_ms, version
    FROM games_row JOIN games_board ON games_board.id = board_id WHERE {} ORDER BY number
"""


class Stamped(NamedTuple):
    room: Room
    stamp: int


def load_rooms(codes: Collection[str]) -> dict[str, Stamped]:
    """Hold their locks while calling this, so that every part belongs to the same version."""
    found = fetch(*among(_ROOMS, "code", codes))
    if not found:
        return {}
    ids = [room[0] for room in found]
    seats, connections = _seats(ids), _connections(ids)
    games = load_games([room[5] for room in found if room[5]])
    rooms = {}
    for room_id, code, kind, version, stamp, game_id, challenge, owner, stand_in, due_at, *rest in found:
        *settings, custom, series, gathers_until, zone, among_strangers, spectators = rest
        room = Room(
            id=room_id,
            code=code,
            kind=kind,
            settings=replace(Settings(*settings), custom=read_level(custom), zone=zone),
            series=msgspec.json.decode(series, type=Series),
            hosting=Hosting(owner, stand_in, aware(due_at)),
            version=version,
            challenge=challenge,
            gathers_until=aware(gathers_until),
            among_strangers=among_strangers,
            spectators=tuple(spectators.split()),
            seats=seats[room_id],
            game=games.get(game_id),
            connections=connections[room_id],
        )
        rooms[code] = Stamped(room, stamp)
    return rooms


def load_games(ids: Collection[int]) -> dict[int, Game]:
    if not ids:
        return {}
    boards, games = _boards(ids), {}
    for game_id, number, slug, kind, level, mode, hide_hints, secret, *rest in fetch(*among(_GAMES, "id", ids)):
        starts_at, day, time_limit_at, due_at, ended_at, ending, custom, setter, setting_until, ranked = rest[:-3]
        setter_name, drawn, called_off = rest[-3:]
        games[game_id] = Game(
            id=game_id,
            number=number,
            slug=slug,
            kind=kind,
            level=level,
            mode=mode,
            hide_hints=hide_hints,
            secret=read_code(secret),
            starts_at=aware(starts_at),
            day=day,
            time_limit_at=aware(time_limit_at),
            due_at=aware(due_at),
            ended_at=aware(ended_at),
            ending=ending,
            boards=boards[game_id],
            custom=read_level(custom),
            setter=setter,
            setting_until=aware(setting_until),
            ranked=ranked,
            setter_name=setter_name,
            drawn=drawn,
            called_off=called_off,
        )
    return games


def _seats(room_ids: list[int]) -> dict[int, dict[int, Seat]]:
    seats: defaultdict[int, dict[int, Seat]] = defaultdict(dict)
    found = fetch(*among(_SEATS, "room_id", room_ids))
    for room_id, seat_id, player_id, kind, strength, seated_at, away_since, *rest, invited_at in found:
        player = Player(player_id, kind, strength)
        seats[room_id][seat_id] = Seat(seat_id, player, aware(seated_at), aware(away_since), *rest)
        seats[room_id][seat_id] = replace(seats[room_id][seat_id], invited_at=aware(invited_at))
    return seats


def _connections(room_ids: list[int]) -> dict[int, dict[UUID, int | None]]:
    connections: defaultdict[int, dict[UUID, int | None]] = defaultdict(dict)
    for room_id, connection_id, player_id in fetch(*among(_CONNECTIONS, "room_id", room_ids)):
        connections[room_id][UUID(str(connection_id))] = player_id  # SQLite gives text
    return connections


def _boards(game_ids: Collection[int]) -> dict[int, dict[int, Board]]:
    rows = defaultdict(list)
    for board_id, pegs, *numbers in fetch(*among(_ROWS, "game_id", game_ids)):
        rows[board_id].append(Row(read_pegs(pegs), *numbers))

    boards: defaultdict[int, dict[int, Board]] = defaultdict(dict)
    for game_id, board_id, seat_id, player_id, kind, strength, *rest in fetch(*among(_BOARDS, "game_id", game_ids)):
        status, ranked, place, points, move_due_at, seed, given, name, absent = rest
        player, played = Player(player_id, kind, strength), tuple(rows[board_id])
        board = Board(board_id, seat_id, player, status, ranked, place, points, aware(move_due_at), seed, played)
        boards[game_id][board_id] = replace(board, given=read_given(given), name=name, absent=absent)
    return boards
