"""Who may be in a room. Its pages and its sockets both ask here."""

from games.play.state import Player, PlayerKind, Room, Seat, SeatStatus
from games.reasons import Reason


def door_refusal(room: Room, player: Player | None, *, is_member: bool) -> Reason | None:
    """Why they may have nothing to do with this room, if so. `is_member` is of its group."""
    seat = room.seat_of(player.id if player else None)
    if seat and seat.is_seated:
        return None
    if room.group and not is_member:
        return Reason.MEMBERS_ONLY
    if player and player.kind == PlayerKind.PUPIL and not room.group:
        return Reason.NOT_FOR_PUPILS
    return None if room.format.shared else Reason.PRIVATE_ROOM


def watching_refusal(room: Room, player_id: int | None, browser: str) -> Reason | None:
    """Why someone whom the door lets in cannot watch without a seat, if they cannot."""
    if _was_removed(room.seat_of(player_id)):
        return Reason.REMOVED
    if room.group:
        return Reason.MEMBERS_ONLY
    if room.settings.locked and not set(spectator_marks(player_id, browser)) & set(room.spectators):
        return Reason.ROOM_LOCKED
    return None


def seating_refusal(room: Room, former_seat: Seat | None) -> Reason | None:
    """Why someone whom the door lets in cannot sit down, if they cannot."""
    if _was_removed(former_seat):
        return Reason.REMOVED
    if room.format.public and room.gathers_until is None:
        return Reason.RACE_BEGUN
    if room.group:  # which has its own bound
        return None
    if room.settings.locked:
        return Reason.ROOM_LOCKED
    return Reason.ROOM_FULL if room.is_full else None


def spectator_marks(player_id: int | None, browser: str) -> list[str]:
    """By either of which a spectator is known again."""
    return [mark for mark in (browser, player_id and f"player{player_id}") if mark]


def _was_removed(seat: Seat | None) -> bool:
    return seat is not None and seat.status == SeatStatus.REMOVED
