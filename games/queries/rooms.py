"""Rooms as pages need them."""

from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from games.models import Board, Player, Room, Seat
from games.play.formats import kinds_with
from games.play.state import SeatStatus
from games.rules import Status

ROOMS_LOOKED_AT = 100
RECENT = 6
NAMES_SHOWN = 3


def find_room(code: str) -> Room | None:
    return Room.objects.filter(code=code).first()


def seated_players(room: Room) -> set[int]:
    return set(room.seats.filter(status=SeatStatus.SEATED).values_list("player", flat=True))


def seat_names(room: Room) -> dict[int, str]:
    """By player."""
    return dict(room.seats.values_list("player", "name"))


def open_boards(player: Player) -> list[Board]:
    boards = Board.objects.filter(player=player, place=None, status=Status.PLAYING)
    return list(boards.select_related("game__room").order_by("-game__starts_at")[:RECENT])


class RecentRoom(NamedTuple):
    room: Room
    others: list[str]  # the first few who sit there, by which rooms of one host differ


def recent_rooms(player: Player) -> list[RecentRoom]:
    rooms = Room.objects.filter(pk__in=latest_hosted_rooms(player, Q(status=SeatStatus.SEATED)))
    last_used = Coalesce("game__starts_at", "created_at")
    latest = list(rooms.select_related("owner").order_by(last_used.desc())[:RECENT])
    seats = Seat.objects.filter(room__in=latest, status=SeatStatus.SEATED).exclude(player=player)
    names = list(seats.order_by("pk").values_list("room", "name"))
    return [RecentRoom(room, [name for pk, name in names if pk == room.pk][:NAMES_SHOWN]) for room in latest]


def latest_hosted_rooms(player: Player, own_seat: Q) -> QuerySet[Seat, Any]:
    """Their ids, without groups' rooms. It is bounded, so that years of play do not slow the home page."""
    seats = Seat.objects.filter(own_seat, player=player, room__kind__in=kinds_with("hosted"), room__group=None)
    return seats.order_by("-pk").values("room")[:ROOMS_LOOKED_AT]


def code_for_seated(player: Player | None, room_id: int) -> str | None:
    seats = Seat.objects.filter(room=room_id, player=player, status=SeatStatus.SEATED)
    return seats.values_list("room__code", flat=True).first()
