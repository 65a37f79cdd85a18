"""Rooms as pages need them."""

from django.db.models.functions import Coalesce

from games.models import Board, Player, Room, Seat
from games.rules import Status

RECENT = 6


def find_room(code: str) -> Room | None:
    return Room.objects.select_related("host", "game").filter(code=code).first()


def seat_in(room: Room, player: Player | None) -> Seat | None:
    return room.seats.filter(player=player).first() if player else None


def open_boards(player: Player) -> list[Board]:
    latest_games = Room.objects.filter(seats__player=player).values("game")
    boards = Board.objects.filter(player=player, game__in=latest_games, status=Status.PLAYING)
    return list(boards.select_related("game__room").order_by("-game_id")[: 2 * RECENT])


def recent_rooms(player: Player) -> list[Room]:
    rooms = Room.objects.filter(seats__player=player, seats__status=Seat.Status.SEATED, kind=Room.Kind.RACE)
    last_used = Coalesce("game__starts_at", "created_at")
    return list(rooms.select_related("host").order_by(last_used.desc())[:RECENT])
