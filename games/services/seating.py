"""Making rooms, and taking, changing and leaving seats."""

from django.db import transaction

from games import limits
from games.models import Player, Room, Seat
from games.names import distinct_name, name_key
from games.rules import Refused, Status
from games.services import endings, quotas
from games.services.edit import Change, RoomEdit, editing
from games.services.stand_in import review_hosting


@transaction.atomic
def create_room(host: Player, level: str) -> Room:
    quotas.spend(limits.ROOMS_PER_PLAYER, host.pk)
    with editing(Room.objects.create(level=level).code) as edit:
        take_seat(edit, host)
    return edit.room


def join_room(code: str, player: Player) -> list[Change]:
    with editing(code) as edit:
        seat = edit.seat_of(player.pk)
        if not (seat and seat.is_seated):
            if refusal := entry_refusal(edit.room, seat):
                raise Refused(refusal)
            take_seat(edit, player)
    return edit.changes


def entry_refusal(room: Room, former_seat: Seat | None) -> str | None:
    """Why someone who is not seated cannot sit down, if they cannot."""
    if not room.is_race:
        return "private_room"
    if former_seat and former_seat.status == Seat.Status.REMOVED:
        return "removed"
    if room.locked:
        return "room_locked"
    return "room_full" if is_full(room) else None


def is_full(room: Room) -> bool:
    return _has_all_its_players(room) or room.seats.seated().count() >= limits.SEATS_PER_ROOM


def take_seat(edit: RoomEdit, player: Player) -> Seat:
    watching_already = edit.room.connections.filter(player=player).exists()
    seat = edit.seat_of(player.pk) or Seat(room=edit.room, player=player)
    seat.status, seat.seated_at, seat.watching = Seat.Status.SEATED, edit.now, False
    seat.away_since = None if watching_already or player.is_bot else edit.now
    name_seat(edit, seat, player.name)
    review_hosting(edit)
    if watching_already:
        edit.tell_everything()  # their open tabs must learn which seat is theirs
    return seat


def name_seat(edit: RoomEdit, seat: Seat, name: str) -> None:
    others = edit.room.seats.exclude(pk=seat.pk).values_list("name", flat=True)
    seat.name = distinct_name(name, {name_key(other) for other in others}) if name else ""
    edit.save_seat(seat)


def set_watching(edit: RoomEdit, seat: Seat, *, watching: bool) -> None:
    """Sit out from the next game on, or play again."""
    if seat.watching and not watching and _has_all_its_players(edit.room):
        raise Refused("room_full")
    seat.watching, seat.ready = watching, False
    edit.save_seat(seat)


def vacate(edit: RoomEdit, seat: Seat, status: Seat.Status) -> None:
    seat.status, seat.ready, seat.owed_board = status, False, False
    seat.away_since = seat.away_since or edit.now
    seat.save()
    game = edit.running_game
    if game and (board := game.boards.filter(seat=seat, status=Status.PLAYING).first()):
        endings.stop_board(edit, board, Status.RESIGNED if status == Seat.Status.LEFT else Status.UNFINISHED)
    if status == Seat.Status.REMOVED:
        edit.room.connections.filter(player=seat.player_id).delete()
    if not edit.room.seats.seated().people().exists():
        edit.set(locked=False)  # nobody is left to unlock it
    review_hosting(edit)
    edit.tell_everything()


def _has_all_its_players(room: Room) -> bool:
    return room.seats.playing().count() >= limits.PLAYERS_PER_ROOM
