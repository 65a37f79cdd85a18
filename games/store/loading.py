"""Reading rooms into the engine's structs, in the same few queries however many they are."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from games.db import sql
from games.play.state import Game, Player, Room
from games.store.tables import BOARDS, CONNECTIONS, GAMES, PLAYERS, ROOMS, ROWS, SEATS, Table

Stored = dict[str, Any]


def load_rooms(codes: Collection[str]) -> dict[str, Room]:
    """Hold their locks while calling this, so that every part belongs to the same version."""
    rooms = _read(ROOMS, "code", codes)
    ids = [room["id"] for room in rooms]
    seats: defaultdict[int, dict[Any, Any]] = defaultdict(dict)
    for seat, player in _with_players(_read(SEATS, "room", ids)):
        seats[seat["room"]][seat["id"]] = SEATS.build(seat, player=player)
    connections: defaultdict[int, dict[Any, Any]] = defaultdict(dict)
    for connection in _read(CONNECTIONS, "room", ids):
        connections[connection["room"]][connection["id"]] = CONNECTIONS.build(connection)
    games = load_games([room["game"] for room in rooms if room["game"]])
    return {
        room["code"]: ROOMS.build(
            room, game=games.get(room["game"]), seats=seats[room["id"]], connections=connections[room["id"]]
        )
        for room in rooms
    }


def load_games(ids: Collection[int]) -> dict[int, Game]:
    stored_boards = _read(BOARDS, "game", ids)
    rows = defaultdict(list)
    for row in _read(ROWS, "board", [board["id"] for board in stored_boards], order="number"):
        rows[row["board"]].append(ROWS.build(row))
    boards: defaultdict[int, dict[Any, Any]] = defaultdict(dict)
    for board, player in _with_players(stored_boards):
        boards[board["game"]][board["id"]] = BOARDS.build(board, player=player, rows=tuple(rows[board["id"]]))
    return {game["id"]: GAMES.build(game, boards=boards[game["id"]]) for game in _read(GAMES, "id", ids)}


def _with_players(owned: list[Stored]) -> list[tuple[Stored, Player]]:
    players = {found["id"]: found for found in _read(PLAYERS, "id", {stored["player"] for stored in owned})}
    return [(stored, PLAYERS.build(players[stored["player"]])) for stored in owned]


def _read(table: Table[Any], key: str, keys: Collection[Any], order: str = "id") -> list[Stored]:
    names = (key, *table.loaded)
    rows = [dict(zip(names, row, strict=True)) for row in sql.select_among(table.model, names, keys)]
    return sorted(rows, key=lambda row: row[order])
