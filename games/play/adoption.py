"""A guest logs in to an account that already exists.

Their seats in shared rooms come along. Their finished games do not, or anyone could play as a guest and
keep only the good ones; for the same reason a game in progress comes along unranked.
"""

from games.play import matches, seating
from games.play.edit import Edit
from games.play.events import BoardDropped
from games.play.state import Board, Player, Seat, SeatStatus


def adopt(edit: Edit, guest_id: int, player_id: int) -> None:
    guest_seat, own_seat = edit.room.seat_of(guest_id), edit.room.seat_of(player_id)
    if guest_seat is None or not edit.room.format.shared:
        return
    if _running_board(edit, guest_seat) and (own_board := edit.game.board_of(player_id)):
        edit.set_board(own_board, ranked=False)  # what the guest's board has shown is known now
    if guest_seat.status == SeatStatus.LEFT:
        return
    player, name = edit.world.player(player_id)
    if guest_seat.status == SeatStatus.REMOVED:
        _carry_removal(edit, own_seat, player)
    elif own_seat is None:
        seat = seating.name_seat(edit, edit.set_seat(guest_seat, player=player), name)
        _move_board(edit, seat, seat)
    else:
        _merge(edit, guest_seat, own_seat)
    edit.tell_everything()


def _carry_removal(edit: Edit, own_seat: Seat | None, player: Player) -> None:
    """Logging in is no way back into a room. It does not cost an account a seat that it holds, though."""
    if own_seat is None:
        seating.new_seat(edit, player, SeatStatus.REMOVED)
    elif not own_seat.is_seated:
        edit.set_seat(own_seat, status=SeatStatus.REMOVED)


def _merge(edit: Edit, guest_seat: Seat, own_seat: Seat) -> None:
    """The account has sat here too. Its seat stays, and takes over what the guest's was doing."""
    if own_seat.status != SeatStatus.REMOVED:
        if not own_seat.is_seated:
            edit.set_seat(
                own_seat, status=SeatStatus.SEATED, seated_at=guest_seat.seated_at, watching=guest_seat.watching
            )
        _move_board(edit, guest_seat, own_seat)
        owed_board = (own_seat.owed_board or guest_seat.owed_board) and not _running_board(edit, own_seat)
        edit.set_seat(own_seat, owed_board=owed_board, points=own_seat.points + guest_seat.points)
        edit.set_seat(guest_seat, points=0)
        matches.merge_seats(edit, guest_seat.id, own_seat.id)
        if edit.room.hosting.owner == guest_seat.id:
            edit.set_hosting(owner=own_seat.id)
    seating.vacate(edit, guest_seat, SeatStatus.LEFT)


def _move_board(edit: Edit, source: Seat, target: Seat) -> None:
    """Unless the account is already playing a board of its own in this game."""
    board = _running_board(edit, source)
    in_the_way = _running_board(edit, target) if source.id != target.id else None
    if board is None or (in_the_way and (in_the_way.rows or not board.is_playing)):
        return
    if in_the_way:
        edit.record(BoardDropped(in_the_way.id))
    edit.set_board(board, seat=target.id, player=target.player, ranked=False)


def _running_board(edit: Edit, seat: Seat) -> Board | None:
    return edit.game.board_at(seat.id) if edit.room.running_game else None
