"""Who may send each of a client's messages, and what it does."""

from typing import assert_never

from games.play.commands import ClientMessage
from games.play.edit import Edit
from games.play.game import choosing_secret, dealing, endings, last_call, rows
from games.play.output.changes import Change
from games.play.people import bots, hosting, seating
from games.play.room import matches, room_settings, teams
from games.play.state import Ending, Room, Seat, SeatStatus
from games.protocol import incoming, outgoing
from games.reasons import Reason
from games.rules import Refused, Status


def answer(edit: Edit, sent: ClientMessage) -> Change | None:
    message = sent.message
    if isinstance(message, incoming.Guess):
        return rows.guess(edit, sent.player, message, sent.connection)
    seat = edit.room.seat_of(sent.player)
    if seat is None or not seat.is_seated:
        raise Refused(Reason.NOT_SEATED)
    if not _format_allows(edit, message):
        raise Refused(Reason.NOT_A_RACE)
    if not isinstance(message, incoming.HostCommand):
        _as_player(edit, seat, message)
    elif seat.id == edit.room.hosting.host:
        _as_host(edit, seat, message)
    else:
        raise Refused(Reason.NOT_HOST)
    return None


def _format_allows(edit: Edit, message: incoming.Command) -> bool:
    allows = edit.room.format
    if isinstance(message, incoming.Start | incoming.Resign):
        return True
    if isinstance(message, incoming.End):
        return allows.endable
    return allows.shared


def _as_player(edit: Edit, seat: Seat, message: incoming.SeatCommand) -> None:
    match message:
        case incoming.Resign(game_id):
            _, board = rows.find_board(edit, seat.player.id, game_id)
            if not board.is_playing:
                raise Refused(Reason.BOARD_FINISHED)
            endings.stop_board(edit, board, Status.RESIGNED)
        case incoming.LastCall(game_id, on):
            game = rows.find_game(edit, game_id)
            if game is None:
                raise Refused(Reason.NOT_STARTED)
            if not game.is_over:
                last_call.call(edit, seat, on=on)
        case incoming.SetSecret():
            choosing_secret.set_secret(edit, seat, message)
        case incoming.Ready(ready):
            edit.tell_seat(edit.set_seat(seat, ready=ready))
        case incoming.Learn(learning):
            edit.tell_seat(edit.set_seat(seat, learning=learning))
        case incoming.Watch(watching):
            seating.set_watching(edit, seat, watching=watching)
        case incoming.Rename(typed):
            seating.rename_guest(edit, seat, typed)
        case incoming.Leave():
            seating.vacate(edit, seat, SeatStatus.LEFT)
        case incoming.React(reaction):
            if edit.room.settings.muted:
                raise Refused(Reason.MUTED)
            edit.tell_without_storing(outgoing.Reacted(seat.id, reaction))
        case _:
            assert_never(message)


def _as_host(edit: Edit, seat: Seat, message: incoming.HostCommand) -> None:
    if seat.id != edit.room.hosting.owner and not _stand_in_may(edit.room, message):
        raise Refused(Reason.NOT_OWNER)
    if edit.room.running_game and isinstance(message, incoming.BetweenGames):
        raise Refused(Reason.GAME_RUNNING)
    match message:
        case incoming.Start():
            if edit.room.running_game:  # two presses start one
                return
            if reason := dealing.start_refusal(edit, seat):
                raise Refused(reason)
            dealing.start_game(edit, seat)
        case incoming.End(game_id):
            game = rows.find_game(edit, game_id)
            if game is None:
                raise Refused(Reason.NOT_STARTED)
            if not game.is_over:
                endings.end_game(edit, Ending.HOST, edit.now, by=seat.player.id)
        case incoming.AddBot(strength):
            bots.add_bot(edit, strength)
        case incoming.Configure():
            room_settings.configure(edit, message)
        case incoming.HeadStart():
            room_settings.give_head_start(edit, message)
        case incoming.SetTeam(seat_id, team):
            teams.move(edit, seat_id, team)
        case incoming.ShuffleTeams():
            room_settings.shuffle_teams(edit)
        case incoming.ResetScore():
            matches.reset_score(edit)
            edit.tell_everything()
        case incoming.Lock(locked):
            edit.set_settings(locked=locked)
            edit.tell_room()
        case incoming.SetTitle(typed):
            room_settings.set_title(edit, typed)
        case incoming.Mute(muted):
            edit.set_settings(muted=muted)
            edit.tell_room()
        case incoming.Remove(seat_id):
            # Even one who has just left, or leaving would be a way to dodge it.
            seating.vacate(edit, _other_seat(edit, seat, seat_id), SeatStatus.REMOVED)
        case incoming.Readmit(seat_id):
            seating.readmit(edit, _other_seat(edit, seat, seat_id))
        case incoming.HandOver(seat_id):
            hosting.hand_over(edit, _other_seat(edit, seat, seat_id))
        case _:
            assert_never(message)


def _stand_in_may(room: Room, message: incoming.HostCommand) -> bool:
    if room.has_caretaker:
        return isinstance(message, incoming.Start | incoming.End)
    if isinstance(message, incoming.Remove):
        seat = room.seats.get(message.seat)
        is_a_member = room.is_a_groups and seat is not None and seat.player.is_person
        return message.seat != room.hosting.owner and not is_a_member
    return not isinstance(message, incoming.HandOver | incoming.Readmit)


def _other_seat(edit: Edit, own: Seat, seat_id: int) -> Seat:
    if seat_id == own.id or seat_id not in edit.room.seats:
        raise Refused(Reason.NO_SUCH_SEAT)
    return edit.room.seats[seat_id]
