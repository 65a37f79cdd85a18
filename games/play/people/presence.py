"""Which sockets are open, and so who is online."""

from collections.abc import Collection
from uuid import UUID

from games import limits
from games.play.commands import Attach
from games.play.edit import Edit
from games.play.game import dealing, last_call, team_boards
from games.play.people import access, hosting, seating
from games.play.state import Connection, Player, Seat, SeatStatus
from games.reasons import Reason
from games.rules import Refused


def attach(edit: Edit, socket: Attach) -> None:
    player = edit.world.player_of_session(socket.session_key)
    player_id = player.id if player else None
    if socket.known_as not in (None, player_id):
        raise Refused(Reason.SIGNED_OUT)
    seat = edit.room.seat_of(player_id)
    if socket.connection not in edit.room.connections:
        if edit.room.is_a_groups and seat and seat.name and seat.status == SeatStatus.LEFT:
            # A member's tab has woken up after their seat was cleared.
            seat = seating.join(edit, seat.player.id, watching=seat.watching, device=socket.device)
        _check_admission(edit, player, seat, socket.browser)
        team_boards.check_device(edit.room, seat, socket.device)
        seating.clear_stale_seats(edit, but=player_id)
        marks = access.spectator_marks(player_id, socket.browser)
        _note_spectator(edit, marks, is_seated=bool(seat and seat.is_seated))
        connection = Connection(socket.connection, player_id, socket.process, socket.device)
        edit.set_room(connections={**edit.room.connections, connection.id: connection})
    if seat and seat.is_seated:
        _arrive(edit, seat, socket.device)
    if player_id and (board := edit.room.running_board(player_id)) and board.team is not None:
        team_boards.note_devices(edit, board)


def detach(edit: Edit, connections: Collection[UUID]) -> None:
    for connection in connections:
        if connection in edit.room.connections:
            seat = edit.room.seat_of(edit.room.connections[connection].player)
            edit.drop_connection(connection)
            if seat and seat.is_online and not edit.room.connections_of(seat.player.id):
                edit.tell_seat(edit.set_seat(seat, away_since=edit.now, learning=False))
    hosting.settle(edit)


def recheck(edit: Edit, player_id: int) -> None:
    """A socket that is missing from a new state has to be admitted again."""
    detach(edit, edit.room.connections_of(player_id))
    edit.tell_everything()


def _note_spectator(edit: Edit, marks: list[str], *, is_seated: bool) -> None:
    """Someone who sits down comes off the list, or it would let them watch after a removal."""
    others = [mark for mark in edit.room.spectators if mark not in marks]
    edit.set_room(spectators=tuple(others if is_seated else [*others, *marks])[-limits.SPECTATORS_REMEMBERED :])


def _check_admission(edit: Edit, player: Player | None, seat: Seat | None, browser: str) -> None:
    room, player_id = edit.room, player.id if player else None
    if not (seat and seat.is_seated):
        seating.check_door(edit, player)
        if reason := access.watching_refusal(room, player_id, browser):
            raise Refused(reason)
        seated = {other.player.id for other in room.seated()}
        if sum(other.player not in seated for other in room.connections.values()) >= limits.SPECTATOR_SOCKETS_PER_ROOM:
            raise Refused(Reason.TOO_MANY_SPECTATORS)
    if player_id is not None and len(room.connections_of(player_id)) >= limits.SOCKETS_PER_PLAYER:
        raise Refused(Reason.TOO_MANY_SOCKETS)


def _arrive(edit: Edit, seat: Seat, device: str) -> None:
    if not seat.is_online:
        edit.tell_seat(edit.set_seat(seat, away_since=None))
        hosting.settle(edit)
    edit.set_seat(seat, invited_by=None, invited_at=None)
    if seat.owed_board:
        dealing.deal_in(edit, seat, device)
    if seat.owed_board or not seat.is_online:
        last_call.wind_on_arrival(edit, seat)
