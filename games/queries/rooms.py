"""Rooms as pages need them."""

from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from games.db.prepared import prepared
from games.models import Board, Player, Room, Seat
from games.play.formats import kinds_with
from games.play.state import SeatStatus
from games.rules import Status

ROOMS_LOOKED_AT = 100
RECENT = 6
NAMES_SHOWN = 3


def find_room(code: str) -> Room | None:
    return Room.objects.filter(code=code).first()


@prepared
def seats_in(room_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(room=room_id)


@prepared
def open_boards(player_id: int) -> QuerySet[Board]:
    boards = Board.objects.filter(player=player_id, place=None, status=Status.PLAYING)
    return boards.select_related("game__room").order_by("-game__starts_at")[:RECENT]


class RecentRoom(NamedTuple):
    room: Room
    others: list[str]  # the first few who sit there, by which rooms of one host differ


def recent_rooms(player: Player) -> list[RecentRoom]:
    latest = _last_used_rooms(player.pk)
    names = _names_of_others([room.pk for room in latest], player.pk)
    return [RecentRoom(room, [name for pk, name in names if pk == room.pk][:NAMES_SHOWN]) for room in latest]


@prepared
def _last_used_rooms(player_id: int) -> QuerySet[Room]:
    rooms = Room.objects.filter(pk__in=latest_hosted_rooms(player_id, Q(status=SeatStatus.SEATED)))
    return rooms.select_related("owner").order_by(Coalesce("game__starts_at", "created_at").desc())[:RECENT]


@prepared
def _names_of_others(room_ids: list[int], player_id: int) -> QuerySet[Seat, Any]:
    seats = Seat.objects.filter(room__in=room_ids, status=SeatStatus.SEATED).exclude(player=player_id)
    return seats.order_by("pk").values_list("room", "name")


def latest_hosted_rooms(player_id: int, own_seat: Q) -> QuerySet[Seat, Any]:
    """Their ids, without groups' rooms. It is bounded, so that years of play do not slow the home page."""
    seats = Seat.objects.filter(own_seat, player=player_id, room__kind__in=kinds_with("hosted"), room__group=None)
    return seats.order_by("-pk").values("room")[:ROOMS_LOOKED_AT]


def code_for_seated(player: Player | None, room_id: int) -> str | None:
    seats = Seat.objects.filter(room=room_id, player=player, status=SeatStatus.SEATED)
    return seats.values_list("room__code", flat=True).first()
