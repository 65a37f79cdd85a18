"""What a seated player or the host asks of a room, other than playing a row."""

from typing import assert_never

from msgspec import UNSET, structs

from games.models import Game, Seat
from games.protocol import incoming, outgoing
from games.rules import Refused, Status
from games.services import accounts, bots, dealing, endings, seating
from games.services.edit import Change, RoomEdit, editing
from games.services.rows import find_board
from games.services.stand_in import review_hosting

_ALLOWED_ALONE = incoming.Start | incoming.End | incoming.Resign


def carry_out(code: str, player_id: int | None, command: incoming.Command) -> list[Change]:
    with editing(code) as edit:
        seat = edit.seat_of(player_id)
        if seat is None or not seat.is_seated:
            raise Refused("not_seated")
        if not edit.room.is_race and not isinstance(command, _ALLOWED_ALONE):
            raise Refused("not_a_race")
        if not isinstance(command, incoming.HostCommand):
            _as_player(edit, seat, command)
        elif seat.pk == edit.room.acting_host_id:
            _as_host(edit, seat, command)
        else:
            raise Refused("not_host")
    return edit.changes


def _as_player(edit: RoomEdit, seat: Seat, command: incoming.SeatCommand) -> None:
    match command:
        case incoming.Resign(game_id):
            board = find_board(edit, seat.player_id, game_id)
            if not board.is_playing:
                raise Refused("board_finished")
            endings.stop_board(edit, board, Status.RESIGNED)
        case incoming.Ready(ready):
            seat.ready = ready
            edit.save_seat(seat)
        case incoming.Watch(watching):
            seating.set_watching(edit, seat, watching=watching)
        case incoming.Rename(typed):
            if not seat.player.is_guest:
                raise Refused("not_a_guest")
            accounts.rename_guest(seat.player, typed)
            seating.name_seat(edit, seat, seat.player.name)
        case incoming.Leave():
            seating.vacate(edit, seat, Seat.Status.LEFT)
        case incoming.React(reaction):
            edit.changes.append(Change(edit.room.code, None, outgoing.encode(outgoing.Reacted(seat.pk, reaction))))
        case _:
            assert_never(command)


def _as_host(edit: RoomEdit, seat: Seat, command: incoming.HostCommand) -> None:
    match command:
        case incoming.Start():
            if dealing.may_start(edit):
                dealing.start_game(edit, seat)
            elif not edit.running_game:
                raise Refused("played_already")
        case incoming.AddBot(strength):
            _require_no_game(edit)
            bots.add_bot(edit, strength)
        case incoming.End(game_id):
            _end(edit, game_id)
        case incoming.Configure():
            _require_no_game(edit)
            edit.set(**{name: value for name, value in structs.asdict(command).items() if value is not UNSET})
            edit.tell_room()
        case incoming.ResetScore():
            _require_no_game(edit)
            edit.room.seats.update(points=0)
            edit.tell_everything()
        case incoming.Lock(locked):
            edit.set(locked=locked)
            edit.tell_room()
        case incoming.Remove(seat_id):
            if seat_id == edit.room.host_id != seat.pk:
                raise Refused("not_owner")
            # Even one who has just left, or leaving would be a way to dodge it.
            seating.vacate(edit, _other_seat(edit, seat, seat_id), Seat.Status.REMOVED)
        case incoming.HandOver(seat_id):
            if seat.pk != edit.room.host_id:
                raise Refused("not_owner")
            heir = _other_seat(edit, seat, seat_id)
            if heir.player.is_bot or not heir.is_seated:
                raise Refused("no_such_seat")
            edit.set(host=heir)
            edit.tell_room()
            review_hosting(edit)
        case _:
            assert_never(command)


def _end(edit: RoomEdit, game_id: int) -> None:
    if edit.room.challenge_id:  # it would cut the challenger's rows short
        raise Refused("not_a_race")
    game = edit.running_game
    if game and game.pk == game_id:
        if not endings.end_if_due(edit, game):
            endings.end_game(edit, game, Game.Ending.HOST)
    elif not edit.room.games.filter(pk=game_id).exists():
        raise Refused("not_started")


def _require_no_game(edit: RoomEdit) -> None:
    if edit.running_game:
        raise Refused("game_running")


def _other_seat(edit: RoomEdit, own: Seat, seat_id: int) -> Seat:
    seat = edit.room.seats.select_related("player").filter(pk=seat_id).first()
    if seat is None or seat == own:
        raise Refused("no_such_seat")
    return seat
