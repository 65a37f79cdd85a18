"""A guest logs in to an account that already exists.

Their seats in races come along. Their finished games do not, or anyone could play as a guest and
keep only the good ones; for the same reason a game in progress comes along unranked.
"""

from games.models import Board, Player, Seat
from games.services import seating
from games.services.accounts import for_each_seat
from games.services.edit import Change, RoomEdit


def adopt_seats(guest: Player, player: Player) -> list[Change]:
    return for_each_seat(guest, lambda edit, seat: _adopt(edit, seat, player))


def _adopt(edit: RoomEdit, guest_seat: Seat, player: Player) -> None:
    if not edit.room.is_race:
        return
    own_seat, guests_board = edit.seat_of(player.pk), _running_board(edit, guest_seat)
    if guests_board:  # what it has shown is known now
        guests_board.game.boards.filter(player=player).update(ranked=False)
    if guest_seat.status == Seat.Status.LEFT:
        return
    if guest_seat.status == Seat.Status.REMOVED:
        _carry_removal(edit, own_seat, player)
    elif own_seat is None:
        guest_seat.player = player
        seating.name_seat(edit, guest_seat, player.name)
        _move_board(edit, guest_seat, guest_seat)
    else:
        _merge(edit, guest_seat, own_seat)
    edit.tell_everything()


def _carry_removal(edit: RoomEdit, own_seat: Seat | None, player: Player) -> None:
    """Logging in is no way back into a room. It does not cost an account a seat that it holds, though."""
    if own_seat and own_seat.is_seated:
        return
    seat = own_seat or Seat(room=edit.room, player=player, seated_at=edit.now, away_since=edit.now)
    seat.status = Seat.Status.REMOVED
    seat.save()


def _merge(edit: RoomEdit, guest_seat: Seat, own_seat: Seat) -> None:
    """The account has sat here too. Its seat stays, and takes over what the guest's was doing."""
    if own_seat.status != Seat.Status.REMOVED:
        if not own_seat.is_seated:
            own_seat.status, own_seat.seated_at = Seat.Status.SEATED, guest_seat.seated_at
            own_seat.watching = guest_seat.watching
        _move_board(edit, guest_seat, own_seat)
        own_seat.owed_board = (own_seat.owed_board or guest_seat.owed_board) and not _running_board(edit, own_seat)
        own_seat.points, guest_seat.points = own_seat.points + guest_seat.points, 0
        own_seat.save()
        if edit.room.host_id == guest_seat.pk:
            edit.set(host=own_seat)
    seating.vacate(edit, guest_seat, Seat.Status.LEFT)


def _move_board(edit: RoomEdit, source: Seat, target: Seat) -> None:
    """Unless the account is already playing a board of its own in this game."""
    board, in_the_way = _running_board(edit, source), _running_board(edit, target) if source != target else None
    if board is None or (in_the_way and (in_the_way.row_count or not board.is_playing)):
        return
    if in_the_way:
        in_the_way.delete()
    board.seat, board.player, board.ranked = target, target.player, False
    board.save()


def _running_board(edit: RoomEdit, seat: Seat) -> Board | None:
    return edit.running_game.boards.filter(seat=seat).first() if edit.running_game else None
