"""Removing what nobody will miss. A finished game, and any row, is never touched."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Board, Connection, Game, Player, Room, Seat, Tally
from games.rules import Refused
from games.services import seating
from games.services.accounts import for_each_seat
from games.services.edit import RoomEdit, editing

UNUSED_FOR = timedelta(days=30)


class Removed(NamedTuple):
    rooms: int
    guests: int
    sessions: int


def tidy() -> Removed:
    """Each removal is a short transaction of its own that checks again, so people can play meanwhile."""
    now = timezone.now()
    Tally.objects.filter(resets_at__lt=now).delete()
    sessions, _ = Session.objects.filter(expire_date__lt=now).delete()
    since = now - UNUSED_FOR
    rooms = sum(_remove_room(code, since) for code in _empty_rooms(since).values_list("code", flat=True))
    guests = sum(_remove_guest(guest, since) for guest in _idle_guests(since))
    return Removed(rooms, guests, sessions)


def _seats_used(since: datetime) -> QuerySet[Seat]:
    return Seat.objects.people().filter(Q(away_since=None) | Q(away_since__gte=since))


def _empty_rooms(since: datetime) -> QuerySet[Room]:
    played = Game.objects.filter(Q(ended_at__isnull=False) | Q(boards__row_count__gt=0), room=OuterRef("pk"))
    return Room.objects.filter(
        ~Exists(played),
        ~Exists(_seats_used(since).filter(room=OuterRef("pk"))),
        ~Exists(Connection.objects.filter(room=OuterRef("pk"))),
        created_at__lt=since,
    )


def _idle_guests(since: datetime) -> QuerySet[Player]:
    return Player.objects.filter(
        ~Exists(Board.objects.filter(player=OuterRef("pk"))),
        ~Exists(Board.objects.filter(seat__player=OuterRef("pk"))),
        ~Exists(_seats_used(since).filter(player=OuterRef("pk"))),
        ~Exists(Connection.objects.filter(player=OuterRef("pk"))),
        kind=Player.Kind.GUEST,
        created_at__lt=since,
    )


def _remove_room(code: str, since: datetime) -> bool:
    with suppress(Refused), editing(code) as edit:  # another process may have got there first
        if _empty_rooms(since).filter(pk=edit.room.pk).exists():
            edit.room.games.all().delete()
            Player.objects.filter(kind=Player.Kind.BOT, seats__room=edit.room).delete()
            edit.room.delete()
            return True
    return False


def _remove_guest(guest: Player, since: datetime) -> bool:
    still_idle = _idle_guests(since).filter(pk=guest.pk)

    def give_up_seat(edit: RoomEdit, seat: Seat) -> None:
        if seat.is_seated and still_idle.exists():
            seating.vacate(edit, seat, Seat.Status.LEFT)  # which passes hosting on

    for_each_seat(guest, give_up_seat)
    with transaction.atomic():
        return still_idle.select_for_update().delete()[0] > 0
