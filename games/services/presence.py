"""Which sockets are open, and so who is online."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from games import limits
from games.models import Connection, Player, Seat, direct
from games.queries.identity import player_of_session
from games.queries.snapshot import Snapshot, take_snapshot
from games.rules import Refused
from games.services import dealing
from games.services.edit import Change, RoomEdit, editing
from games.services.stand_in import review_hosting

LEASE = timedelta(seconds=12)


class Attached(NamedTuple):
    player_id: int | None
    snapshot: Snapshot
    changes: list[Change]


def attach(code: str, connection_id: UUID, process: UUID, session_key: str, *, known_as: int | None) -> Attached:
    """Admit a socket. One that is being checked again passes the player it was `known_as`."""
    player = player_of_session(session_key)
    player_id = player.pk if player else None
    if known_as not in (None, player_id):
        raise Refused("signed_out")
    with editing(code) as edit:
        seat = edit.seat_of(player_id)
        _check_admission(edit, player_id, seat)
        connection = Connection(
            id=connection_id, room=edit.room, player=player, process=process, expires_at=edit.now + LEASE
        )
        Connection.objects.bulk_create([connection], ignore_conflicts=True)
        if seat and seat.is_seated:
            _arrive(edit, seat)
        return Attached(player_id, take_snapshot(edit.room, edit.game), edit.changes)


def read_room(code: str) -> Snapshot:
    with editing(code) as edit:
        return take_snapshot(edit.room, edit.game)


def detach(code: str, connection_ids: Collection[UUID]) -> list[Change]:
    with editing(code) as edit:
        _drop(edit, edit.room.connections.filter(pk__in=connection_ids))
    return edit.changes


def recheck_sockets(player: Player) -> list[Change]:
    """Make a player's sockets prove their session again. Those that cannot are closed."""
    connections = player.connections.all()
    changes = []
    for code in sorted(set(connections.values_list("room__code", flat=True))):
        with editing(code) as edit:
            _drop(edit, connections.filter(room=edit.room))
            edit.tell_everything()
        changes += edit.changes
    return changes


def renew(process: UUID) -> int:
    """Extend the lease of a process's connections, and count them."""
    return Connection.objects.filter(process=process).update(expires_at=timezone.now() + LEASE)


def _check_admission(edit: RoomEdit, player_id: int | None, seat: Seat | None) -> None:
    if seat and seat.status == Seat.Status.REMOVED:
        raise Refused("removed")
    if not (seat and seat.is_seated):
        if not edit.room.is_race:
            raise Refused("private_room")
        seated = edit.room.seats.seated().values("player")
        if edit.room.connections.exclude(player__in=seated).count() >= limits.SPECTATOR_SOCKETS_PER_ROOM:
            raise Refused("too_many_spectators")
    own = direct.select(Connection, "room_id = %s AND player_id = %s", edit.room.pk, player_id)
    if len(own) >= limits.SOCKETS_PER_PLAYER:
        raise Refused("too_many_sockets")


def _arrive(edit: RoomEdit, seat: Seat) -> None:
    if not seat.is_online:
        seat.away_since = None
        edit.save_seat(seat)
        review_hosting(edit)
    if seat.owed_board:
        dealing.deal_in(edit, seat)


def _drop(edit: RoomEdit, connections: QuerySet[Connection]) -> None:
    player_ids = list(connections.exclude(player=None).values_list("player", flat=True))
    connections.delete()
    still_here = edit.room.connections.exclude(player=None).values("player")
    gone = edit.room.seats.filter(player__in=player_ids, away_since=None).exclude(player__in=still_here)
    for seat in gone.select_related("player"):
        seat.away_since = edit.now
        edit.save_seat(seat)
    if edit.changes:
        review_hosting(edit)
