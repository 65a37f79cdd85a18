"""What the sweeper looks for, each in one statement."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.db import sql
from games.db.prepared import prepared
from games.models import Board, Connection, Game, Lease, Room

# After a long outage, the backlog is worked off over several ticks, between players' rows.
ROOMS_PER_TICK = 100
LEASE = timedelta(seconds=12)


class Share(NamedTuple):
    """Of work that processes divide by its ids: those that leave this remainder."""

    remainder: int = 0
    processes: int = 1


def due_rooms() -> set[str]:
    now = timezone.now()
    return {*_with_a_game_due(now), *_with_a_stand_in_due(now), *_done_gathering(now)}


def due_boards() -> list[tuple[int, str]]:
    """Each with its room's code."""
    return _boards_due(timezone.now())


def versions_of_rooms(codes: Collection[str]) -> dict[str, int]:
    return dict(sql.select_among(Room, ("code", "version"), codes))


def renew(process: UUID, coach_queue: int = 0) -> int:
    """Extend the lease on a process's connections, and count them."""
    terms = {"expires_at": timezone.now() + LEASE, "coach_queue": coach_queue}
    if not Lease.objects.filter(process=process).update(**terms):
        Lease.objects.create(process=process, **terms)
    return Connection.objects.filter(process=process).count()


def share_of(process: UUID) -> Share:
    """By its place among the processes that are alive. While one comes or goes, some work may be done twice."""
    if not settings.REDIS_URL:  # then it is the only one, and any other lease is from before a restart
        return Share()
    alive = sorted({process, *_alive(timezone.now())})
    return Share(alive.index(process), len(alive))


def connections_of(process: UUID) -> dict[UUID, str]:
    """The room code of each connection that is stored for a process."""
    return dict(Connection.objects.filter(process=process).values_list("pk", "room__code"))


def expired_connections(own_process: UUID) -> dict[str, list[UUID]]:
    """By room. A process knows better than any lease whether its own sockets are open."""
    alive = Lease.objects.filter(process=OuterRef("process"), expires_at__gt=timezone.now())
    by_room = defaultdict(list)
    expired = Connection.objects.exclude(process=own_process).filter(~Exists(alive))
    for code, connection_id in expired.values_list("room__code", "pk"):
        by_room[code].append(connection_id)
    return by_room


@prepared
def _with_a_game_due(now: datetime) -> QuerySet[Game, str]:
    return Game.objects.filter(due_at__lte=now).values_list("room__code", flat=True)[:ROOMS_PER_TICK]


@prepared
def _with_a_stand_in_due(now: datetime) -> QuerySet[Room, str]:
    return Room.objects.filter(stand_in_due_at__lte=now).values_list("code", flat=True)[:ROOMS_PER_TICK]


@prepared
def _done_gathering(now: datetime) -> QuerySet[Room, str]:
    return Room.objects.filter(gathers_until__lte=now).values_list("code", flat=True)


@prepared
def _boards_due(now: datetime) -> QuerySet[Board, Any]:
    boards = Board.objects.filter(move_due_at__lte=now).order_by("move_due_at")
    return boards.values_list("pk", "game__room__code")[:ROOMS_PER_TICK]


@prepared
def _alive(now: datetime) -> QuerySet[Lease, UUID]:
    return Lease.objects.filter(expires_at__gt=now).values_list("process", flat=True)
