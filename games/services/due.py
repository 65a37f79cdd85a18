"""What happens because time has passed. Due times are stored, and applying one twice is harmless."""

from collections import defaultdict
from uuid import UUID

from django.utils import timezone

from games.models import Board, Connection, Game, Room
from games.services import endings
from games.services.edit import Change, editing
from games.services.stand_in import review_hosting

# After a long outage, the backlog is worked off over several ticks, between players' rows.
ROOMS_PER_TICK = 100


def due_rooms() -> set[str]:
    now = timezone.now()
    return {
        *Game.objects.filter(due_at__lte=now).values_list("room__code", flat=True)[:ROOMS_PER_TICK],
        *Room.objects.filter(stand_in_due_at__lte=now).values_list("code", flat=True)[:ROOMS_PER_TICK],
    }


def due_boards() -> list[tuple[int, str]]:
    """Each with its room's code."""
    boards = Board.objects.filter(move_due_at__lte=timezone.now()).order_by("move_due_at")
    return list(boards.values_list("pk", "game__room__code")[:ROOMS_PER_TICK])


def apply_due(code: str) -> list[Change]:
    with editing(code) as edit:
        if edit.running_game:
            endings.end_if_due(edit, edit.running_game)
        if edit.room.stand_in_due_at:
            review_hosting(edit)
    return edit.changes


def expired_connections(own_process: UUID) -> dict[str, list[UUID]]:
    """By room. A process knows better than any lease whether its own sockets are open."""
    by_room = defaultdict(list)
    expired = Connection.objects.filter(expires_at__lte=timezone.now()).exclude(process=own_process)
    for code, connection_id in expired.values_list("room__code", "pk"):
        by_room[code].append(connection_id)
    return by_room
