"""Rooms as pages need them."""

from django.db.models.functions import Coalesce

from games.models import Board, Player, Room
from games.play.formats import kinds_with
from games.play.state import SeatStatus
from games.rules import Status

RECENT = 6


def find_room(code: str) -> Room | None:
    return Room.objects.filter(code=code).first()


def open_boards(player: Player) -> list[Board]:
    latest_games = Room.objects.filter(seats__player=player).values("game")
    boards = Board.objects.filter(player=player, game__in=latest_games, status=Status.PLAYING)
    return list(boards.select_related("game__room").order_by("-game_id")[:RECENT])


def recent_rooms(player: Player) -> list[Room]:
    rooms = Room.objects.filter(seats__player=player, seats__status=SeatStatus.SEATED, kind__in=kinds_with("hosted"))
    last_used = Coalesce("game__starts_at", "created_at")
    return list(rooms.select_related("owner").order_by(last_used.desc())[:RECENT])
