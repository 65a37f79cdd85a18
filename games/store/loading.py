"""Reading rooms into the engine's structs, in the same few queries however many they are."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from games.play.state import Game, Player, Room
from games.store.tables import BOARDS, CONNECTIONS, GAMES, PLAYERS, ROOMS, ROWS, SEATS, Table


def load_rooms(codes: Collection[str]) -> dict[str, Room]:
    """Hold their locks while calling this, so that every part belongs to the same version."""
    rooms = _read(ROOMS, code__in=codes)
    ids = [room["id"] for room in rooms]
    seats: defaultdict[int, dict[Any, Any]] = defaultdict(dict)
    for seat in _read(SEATS, "room", *_PLAYER_FIELDS, room__in=ids):
        seats[seat["room"]][seat["id"]] = SEATS.build(seat, player=_player_of(seat))
    connections: defaultdict[int, dict[Any, Any]] = defaultdict(dict)
    for connection in _read(CONNECTIONS, "room", room__in=ids):
        connections[connection["room"]][connection["id"]] = CONNECTIONS.build(connection)
    games = load_games([room["game"] for room in rooms if room["game"]])
    return {
        room["code"]: ROOMS.build(
            room, game=games.get(room["game"]), seats=seats[room["id"]], connections=connections[room["id"]]
        )
        for room in rooms
    }


def load_games(ids: Collection[int]) -> dict[int, Game]:
    rows = defaultdict(list)
    for row in _read(ROWS, "board", board__game__in=ids):
        rows[row["board"]].append(ROWS.build(row))
    boards: defaultdict[int, dict[Any, Any]] = defaultdict(dict)
    for board in _read(BOARDS, "game", *_PLAYER_FIELDS, game__in=ids):
        played = tuple(sorted(rows[board["id"]], key=lambda row: row.number))
        boards[board["game"]][board["id"]] = BOARDS.build(board, player=_player_of(board), rows=played)
    return {game["id"]: GAMES.build(game, boards=boards[game["id"]]) for game in _read(GAMES, id__in=ids)}


_PLAYER_FIELDS = {f"player__{name}": name for name in PLAYERS.loaded}


def _player_of(stored: dict[str, Any]) -> Player:
    return PLAYERS.build({name: stored[joined] for joined, name in _PLAYER_FIELDS.items()})


def _read(table: Table[Any], *also: str, **which: object) -> list[dict[str, Any]]:
    return list(table.model._default_manager.filter(**which).order_by("pk").values(*table.loaded, *also))
