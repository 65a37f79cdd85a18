"""A guest logs in to an account that already exists.

Their seats in races come along. Their finished games do not, or anyone could play as a guest and
keep only the good ones; for the same reason a game in progress comes along unranked.
"""

from games.models import Board, Player, Seat
from games.services import seating
from games.services.accounts import for_each_seat
from games.services.edit import Change, RoomEdit
from games.services.presence import recheck_sockets
from games.services.stand_in import review_hosting


def adopt_seats(guest: Player, player: Player) -> list[Change]:
    return recheck_sockets(guest) + for_each_seat(guest, lambda edit, seat: _adopt(edit, seat, player))


def _adopt(edit: RoomEdit, guest_seat: Seat, player: Player) -> None:
    if not edit.room.is_race or guest_seat.status == Seat.Status.LEFT:
        return
    own_seat = edit.seat_of(player.pk)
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
        own_seat.owed_board = False
        own_seat.save()
        _move_board(edit, guest_seat, own_seat)
        if edit.room.host_id == guest_seat.pk:
            edit.set(host=own_seat)
    seating.vacate(edit, guest_seat, Seat.Status.LEFT)
    review_hosting(edit)


def _move_board(edit: RoomEdit, source: Seat, target: Seat) -> None:
    if not edit.running_game:
        return
    boards = Board.objects.filter(game=edit.running_game)
    if source != target and boards.filter(seat=target).exists():
        # With two boards in one game, the guest's is given up, but what it showed is known.
        if boards.filter(seat=source).exists():
            boards.filter(seat=target).update(ranked=False)
    else:
        boards.filter(seat=source).update(seat=target, player=target.player_id, ranked=False)
