"""Who acts as host, so that nobody can block a room by going away."""

from games.limits import HOST_AWAY
from games.models import Seat
from games.services.edit import RoomEdit


def review_hosting(edit: RoomEdit) -> None:
    """Call this whenever a seat comes, goes or changes presence. Calling it again changes nothing."""
    room = edit.room
    if not room.is_race:
        return
    before = (room.host_id, room.stand_in_id)
    seats = [seat for seat in edit.seated() if not seat.player.is_bot]
    present = next((seat for seat in seats if seat.is_online), None)

    host: Seat | None = next((seat for seat in seats if seat.pk == room.host_id), None)
    host = host or present or next(iter(seats), None)
    lapses_at = host.away_since + HOST_AWAY if host and host.away_since else None
    lapsed = lapses_at is not None and lapses_at <= edit.now

    edit.set(host=host, stand_in=present if lapsed else None, stand_in_due_at=None if lapsed else lapses_at)
    if (room.host_id, room.stand_in_id) != before:
        edit.tell_room()
