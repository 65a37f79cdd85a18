"""Putting people out: one who has left the room's group, or all of them for good."""

from games.play.edit import Edit
from games.play.game import endings
from games.play.people import presence, seating
from games.play.state import Ending, SeatStatus


def unseat(edit: Edit, player_id: int) -> None:
    if (seat := edit.room.seat_of(player_id)) and seat.is_seated:
        seating.vacate(edit, seat, SeatStatus.LEFT)
    presence.recheck(edit, player_id)


def close(edit: Edit) -> None:
    if edit.room.running_game:
        endings.end_game(edit, Ending.HOST, edit.now)
    presence.detach(edit, list(edit.room.connections))
    for seat in edit.room.seated():
        seating.vacate(edit, seat, SeatStatus.LEFT)
    edit.set_seats([seat for seat in edit.room.seats.values() if seat.player.is_person], name="", invited_by=None)
    edit.set_settings(title="", locked=True)  # so that no rematch leads here
    edit.tell_everything()
