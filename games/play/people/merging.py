"""One room's part in merging a guest into another player: their seat, and the game that is running.

`games.services.merging` does the rest, in the same transaction.
"""

from games.play.commands import MergeGuest
from games.play.edit import Edit
from games.play.game import endings
from games.play.people import presence, seating
from games.play.room import matches, teams
from games.play.state import Board, Seat, SeatStatus
from games.rules import Status


def merge_guest(edit: Edit, command: MergeGuest) -> None:
    presence.recheck(edit, command.guest)
    guest_seat, own_seat = edit.room.seat_of(command.guest), edit.room.seat_of(command.player)
    if guest_seat is None:
        return
    board = edit.room.running_board(command.guest)
    if own_seat is None:
        _pass_seat_on(edit, guest_seat, command.player)
    elif edit.room.format.shared:
        _join_seats(edit, guest_seat, own_seat, command.both_played)
    elif board and board.is_playing:  # an attempt at what has turned out to be their own challenge
        endings.stop_board(edit, board, Status.UNFINISHED)
    edit.tell_everything()


def _pass_seat_on(edit: Edit, seat: Seat, player_id: int) -> None:
    named = edit.world.player(player_id)
    if board := edit.room.running_board(seat.player.id):
        edit.set_board(board, player=named.player)
    seat = edit.set_seat(seat, player=named.player)
    if seat.name:
        seating.name_seat(edit, seat, named)


def _join_seats(edit: Edit, guest_seat: Seat, own_seat: Seat, both_played: bool) -> None:
    """The player has a seat here too. It stays, and takes over what the guest's was doing."""
    if SeatStatus.REMOVED not in (guest_seat.status, own_seat.status):
        _take_over_seat(edit, guest_seat, own_seat, both_played)
        _take_over_game(edit, guest_seat, own_seat)
    elif not own_seat.is_seated:  # merging is no way back in, but costs nobody a seat that they hold
        edit.set_seat(own_seat, status=SeatStatus.REMOVED)
    if guest_seat.is_seated:
        seating.vacate(edit, guest_seat, SeatStatus.LEFT)


def _take_over_seat(edit: Edit, guest_seat: Seat, own_seat: Seat, both_played: bool) -> None:
    if guest_seat.is_seated and not own_seat.is_seated:
        edit.set_seat(own_seat, status=SeatStatus.SEATED, seated_at=guest_seat.seated_at, watching=guest_seat.watching)
        if not edit.room.running_board(own_seat.player.id):
            edit.set_seat(own_seat, team=guest_seat.team)
    if guest_seat.name:
        sat = [seat for seat in (guest_seat, own_seat) if seat.name]
        left = [seat.left_at for seat in sat if seat.left_at]
        came_at, left_at = min(seat.came_at for seat in sat), max(left) if len(left) == len(sat) else None
        edit.set_seat(own_seat, came_at=came_at, left_at=left_at)
    if guest_seat.name and not own_seat.name:  # it was only kept for them
        seating.name_seat(edit, own_seat, edit.world.player(own_seat.player.id))
    if guest_seat.is_seated:
        edit.set_seat(own_seat, head_start=max(own_seat.head_start, guest_seat.head_start))
    if guest_seat.invited_by and guest_seat.invited_by != own_seat.id:
        edit.set_seat(own_seat, invited_by=guest_seat.invited_by, invited_at=guest_seat.invited_at)
    for seat in edit.room.seats.values():
        if seat.invited_by == guest_seat.id:
            edit.set_seat(seat, invited_by=None if seat.id == own_seat.id else own_seat.id)
    matches.merge_seats(edit, guest_seat, own_seat, both_played)
    if edit.room.hosting.owner == guest_seat.id:
        edit.set_hosting(owner=own_seat.id)


def _take_over_game(edit: Edit, guest_seat: Seat, own_seat: Seat) -> None:
    """Nobody ends up with both the secret and a board to play, or in another team. No board with rows is dropped."""
    game = edit.room.running_game
    if game is None or game.setter == own_seat.id:
        return
    board, own_board = game.board_at(guest_seat.id), game.board_at(own_seat.id)
    if game.setter == guest_seat.id:
        if own_board is None:
            edit.set_game(setter=own_seat.id)
            edit.set_seat(own_seat, owed_board=False)
        elif not game.is_being_set:
            endings.cut_short(edit, own_board.id)
    elif board is None:
        edit.set_seat(own_seat, owed_board=own_board is None and (own_seat.owed_board or guest_seat.owed_board))
    elif own_board is None or _gives_way(own_board, board):
        if own_board:
            edit.drop_board(own_board)
        edit.set_seat(own_seat, owed_board=False, had_turn=guest_seat.had_turn)
        devices = (*board.devices, *(own_board.devices if own_board else ()))
        board = edit.set_board(board, seat=own_seat.id, player=own_seat.player, devices=devices)
        teams.place(edit, edit.room.seats[own_seat.id])
        if not board.is_playing:
            endings.board_finished(edit, board)


def _gives_way(own_board: Board, guests: Board) -> bool:
    return own_board.team == guests.team and not own_board.rows and bool(guests.rows or guests.is_playing)
