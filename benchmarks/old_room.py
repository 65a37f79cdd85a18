"""Gives a room 1,000 finished games and 3,000 former seats: `python -m benchmarks.old_room CODE`."""

import sys

import django

django.setup()

from django.db import transaction  # noqa: E402
from django.utils import timezone  # noqa: E402

from games.models import Board, Game, Player, Room, Row, Seat  # noqa: E402


@transaction.atomic
def age(room):
    now = timezone.now()
    players = Player.objects.bulk_create(Player(name=f"Guest {number}") for number in range(3000))
    left = {
        "room": room,
        "status": "left",
        "came_at": now,
        "left_at": now,
        "seated_at": now,
        "away_since": now,
        "points": 6,
    }
    seats = Seat.objects.bulk_create(Seat(player=player, name=player.name, **left) for player in players)
    over = {
        "kind": "race",
        "level": "easy",
        "secret": (0, 1, 2, 3),
        "starts_at": now,
        "ended_at": now,
        "has_figures": True,
    }
    games = Game.objects.bulk_create(Game(room=room, number=number, **over) for number in range(1, 1001))
    resigned = {"status": "resigned", "place": 1, "row_count": 5, "kind": "race", "level": "easy", "ended_at": now}
    boards = Board.objects.bulk_create(
        Board(game=games[index // 3], seat=seat, player=seat.player, **resigned) for index, seat in enumerate(seats)
    )
    played = {"pegs": (0, 0, 0, 0), "exact": 1, "misplaced": 0, "time_ms": 0, "version": 0}
    Row.objects.bulk_create(Row(board=board, number=number, **played) for board in boards for number in range(1, 6))
    Room.objects.filter(pk=room.pk).update(stamp=1)


if __name__ == "__main__":
    age(Room.objects.get(code=sys.argv[1]))
