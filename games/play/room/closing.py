"""Putting people out: one who has left the room's group or handed their device over, or all of them for good."""

from games.limits import HOST_AWAY
from games.play.edit import Edit
from games.play.game import endings
from games.play.people import hosting, presence, seating
from games.play.state import Ending, SeatStatus


def unseat(edit: Edit, player_id: int, *, is_removed: bool) -> None:
    if seat := edit.room.seat_of(player_id):
        if is_removed and (board := edit.room.running_board(player_id)):
            endings.cut_short(edit, board.id)
        seating.vacate(edit, seat, SeatStatus.LEFT)
        edit.set_seat(seat, name="")
    presence.recheck(edit, player_id)


def step_away(edit: Edit, player_id: int, *, gives_up_seat: bool) -> None:
    """A board with rows waits for its player, in case the device comes back."""
    presence.recheck(edit, player_id)
    seat, board = edit.room.seat_of(player_id), edit.room.running_board(player_id)
    if not (seat and seat.is_seated and seat.away_since):
        return
    if gives_up_seat and not (board and board.is_playing and board.rows):
        seating.vacate(edit, seat, SeatStatus.LEFT)
    else:
        edit.set_seat(seat, away_since=min(seat.away_since, edit.now - HOST_AWAY))
        hosting.settle(edit)


def close(edit: Edit, by: int | None) -> None:
    if edit.room.running_game:
        endings.end_game(edit, Ending.HOST, edit.now, by=by)
    presence.detach(edit, list(edit.room.connections))
    for seat in edit.room.seated():
        seating.vacate(edit, seat, SeatStatus.LEFT)
    edit.set_seats([seat for seat in edit.room.seats.values() if seat.player.is_person], name="", invited_by=None)
    edit.set_settings(title="", locked=True)  # so that no rematch leads here
    edit.tell_everything()
