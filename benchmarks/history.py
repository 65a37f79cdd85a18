"""Fills a database with a large, made-up history: `python -m benchmarks.history GAMES ACCOUNTS`."""

import sys
from collections import defaultdict
from datetime import timedelta
from itertools import accumulate, count
from random import Random
from typing import Any

import django
from tqdm import trange

django.setup()

from django.contrib.auth.hashers import make_password  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.db.models import Max, OuterRef, Subquery  # noqa: E402
from django.utils import timezone  # noqa: E402

from games.models import Account, Board, Challenge, Game, Player, Room, Seat  # noqa: E402
from games.rules import LEVELS  # noqa: E402
from tests.support.people import PASSWORD  # noqa: E402

# Most games are on one level, so that its tables hold nearly every account.
LEVEL_SHARES = {"easy": 85, "intermediate": 9, "hard": 4, "extreme": 2}
DAYS = 45
ROWS = {key: level.rows for key, level in LEVELS.items()}
KIND_SHARES = {"solo": 68, "race": 20, "daily": 10, "challenge": 2}


class Writer:
    """Plain INSERTs, because the ORM would take most of an hour."""

    def __init__(self) -> None:
        self._rows: defaultdict[Any, list[dict[str, Any]]] = defaultdict(list)
        self._ids: dict[Any, Any] = {}

    def add(self, model: Any, **values: Any) -> int:
        if model not in self._ids:
            self._ids[model] = count(model.objects.aggregate(last=Max("pk", default=0))["last"] + 1)
        values["id"] = next(self._ids[model])
        self._rows[model].append(values)
        return int(values["id"])

    @transaction.atomic
    def flush(self) -> None:
        for model, rows in self._rows.items():
            blank, fields = model(), model._meta.concrete_fields
            values = {f: f.db_default if f.has_db_default() else getattr(blank, f.attname) for f in fields}
            defaults = {field.attname: field.get_db_prep_save(value, connection) for field, value in values.items()}
            columns = ", ".join(f'"{field.column}"' for field in fields)
            statement = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
            connection.cursor().executemany(statement, [list((defaults | row).values()) for row in rows])
        self._rows.clear()


def fill(games: int, accounts: int) -> None:
    rng, writer, password, now = Random(1), Writer(), make_password(PASSWORD), timezone.now().replace(tzinfo=None)
    for number in range(1, accounts + 1):
        name = f"p{number}"
        player = writer.add(Player, name=name, kind="account")
        writer.add(Account, username=name, key=name, plain_key=name, player_id=player, password=password)
    keenness = list(accumulate(rng.lognormvariate(0, 1.2) for _ in range(accounts)))
    rooms: dict[object, tuple[int, list[int]]] = {}
    dailies, sent = set(), []

    for number in trange(games, desc="Making games", leave=False):
        [level] = rng.choices(list(LEVEL_SHARES), list(LEVEL_SHARES.values()))
        [kind] = rng.choices(list(KIND_SHARES), list(KIND_SHARES.values()))
        size = rng.choice([2, 3, 4]) if kind == "race" else 1
        players = sorted(set(rng.choices(range(1, accounts + 1), cum_weights=keenness, k=size)))
        start = now - timedelta(days=DAYS * (1 - number / games), hours=1)
        if (kind == "daily" and (players[0], level, start.date()) in dailies) or (kind == "challenge" and not sent):
            kind = "solo"
        if kind == "daily":
            dailies.add((players[0], level, start.date()))
        key = (kind, level, players[0]) if kind in ("solo", "daily") else number
        if key not in rooms:
            challenge = rng.choice(sent) if kind == "challenge" else None
            room = writer.add(Room, code=f"{number:08}", kind=kind, level=level, challenge_id=challenge)
            seated = {"room_id": room, "came_at": str(start), "seated_at": str(start), "away_since": str(start)}
            rooms[key] = room, [writer.add(Seat, player_id=one, name=f"p{one}", **seated) for one in players]
        room, seats = rooms[key]
        times = {"starts_at": str(start), "ended_at": str(start + timedelta(minutes=5))}
        times |= {"day": str(start.date())} if kind == "daily" else {}
        game = writer.add(
            Game, room_id=room, number=number, slug=f"g{number}", kind=kind, level=level, has_figures=True, **times
        )
        results = sorted((round(rng.triangular(1, 10, 5)), rng.randrange(9_000, 300_000)) for _ in players)
        for place, (player, seat, (rows, time)) in enumerate(zip(players, seats, results, strict=True), start=1):
            status = "won" if rng.random() < 0.92 else "resigned"
            ended = {"status": status, "row_count": rows, "time_ms": time, "place": place}
            ended |= {
                "rows_without_luck": (rows if status == "won" else ROWS[level] + 1) + rng.gauss(0, 0.7),
                "against_hints": rows // 5,
            }
            ended |= {"won_race": kind == "race" and place == 1}
            ended |= {"kind": kind, "level": level, "day": times.get("day"), "ended_at": times["ended_at"]}
            board = writer.add(Board, game_id=game, seat_id=seat, player_id=player, **ended)
        if kind == "solo" and rng.random() < 0.02:
            sent.append(writer.add(Challenge, slug=f"c{number}", board_id=board, seen_until=str(start)))
        if number % 20_000 == 0:
            writer.flush()
    writer.flush()
    Room.objects.update(
        owner=Subquery(Seat.objects.filter(room=OuterRef("pk")).values("pk")[:1]),
        game=Subquery(Game.objects.filter(room=OuterRef("pk")).order_by("-number").values("pk")[:1]),
    )


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    fill(*map(int, sys.argv[1:]))
    call_command("rebuild_records")
