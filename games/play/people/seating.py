"""Taking, changing and leaving seats."""

from datetime import datetime

from games import faces, limits
from games.names import clean_name, distinct_name, name_key
from games.play.edit import Edit
from games.play.game import endings
from games.play.people import hosting
from games.play.state import Player, PlayerKind, Room, Seat, SeatStatus
from games.play.world import Named
from games.privacy import Audience, Identity, Listing, name_for
from games.reasons import Reason
from games.rules import Refused, Status


def join(edit: Edit, player_id: int, *, watching: bool = False) -> None:
    seat = edit.room.seat_of(player_id)
    if seat and seat.is_seated:
        return
    if reason := entry_refusal(edit.room, seat):
        raise Refused(reason)
    if edit.room.group and not edit.world.is_in_group(edit.room.group, player_id):
        raise Refused(Reason.MEMBERS_ONLY)
    seat = seat_person(edit, player_id)
    if watching:
        set_watching(edit, seat, watching=True)


def invite(edit: Edit, player_id: int, rival_id: int) -> None:
    join(edit, player_id)
    inviter = edit.room.seat_of(player_id)
    rival = edit.world.player(rival_id).player
    seat = edit.room.seat_of(rival.id) or new_seat(edit, rival, SeatStatus.LEFT)
    if inviter and not seat.is_online:
        edit.set_seat(seat, invited_by=inviter.id, invited_at=edit.now)


def entry_refusal(room: Room, former_seat: Seat | None) -> Reason | None:
    """Why someone who is not seated cannot sit down, if they cannot."""
    if not room.format.shared:
        return Reason.PRIVATE_ROOM
    if former_seat and former_seat.status == SeatStatus.REMOVED:
        return Reason.REMOVED
    if room.format.public and room.gathers_until is None:
        return Reason.RACE_BEGUN
    if room.group:  # which has its own bound
        return None
    if room.settings.locked:
        return Reason.ROOM_LOCKED
    return Reason.ROOM_FULL if is_full(room) else None


def is_full(room: Room) -> bool:
    return len(room.playing()) >= limits.PLAYERS_PER_ROOM or len(room.seated()) >= limits.SEATS_PER_ROOM


def seat_person(edit: Edit, player_id: int) -> Seat:
    named = edit.world.player(player_id)
    if named.player.id != player_id or named.player.kind == PlayerKind.DELETED:  # a moment ago, in another browser
        raise Refused(Reason.SIGNED_OUT)
    return take_seat(edit, named)


def take_seat(edit: Edit, named: Named) -> Seat:
    player = named.player
    watching_already = bool(edit.room.connections_of(player.id))
    seat = edit.set_seat(
        edit.room.seat_of(player.id) or new_seat(edit, player, SeatStatus.SEATED),
        status=SeatStatus.SEATED,
        seated_at=edit.now,
        watching=False,
        away_since=None if watching_already or not player.is_person else edit.now,
    )
    seat = name_seat(edit, seat, named)
    hosting.settle(edit)
    if watching_already:
        edit.tell_everything()  # their open tabs must learn which seat is theirs
    return seat


def new_seat(edit: Edit, player: Player, status: SeatStatus) -> Seat:
    [seat_id] = edit.world.new_ids("seat", 1)
    return edit.set_seat(Seat(seat_id, player, seated_at=edit.now, away_since=edit.now, status=status))


def new_player(edit: Edit, kind: PlayerKind, strength: str = "") -> Player:
    [player_id] = edit.world.new_ids("player", 1)
    edit.new_players.append(Player(player_id, kind, strength, faces.BOTS.get(strength, faces.COACH)))
    return edit.new_players[-1]


def name_seat(edit: Edit, seat: Seat, named: Named) -> Seat:
    """Every name that a room shows comes through here."""
    audience = Audience.STRANGERS if edit.room.among_strangers else Audience.ACQUAINTANCES
    listing = named.listing if named.player.is_person else Listing.LISTED
    name = name_for(audience, Identity(named.player.id, named.name, listing))
    taken = {name_key(other.name) for other in edit.room.seats.values() if other.id != seat.id}
    was_named, seat = bool(seat.name), edit.set_seat(seat, name=distinct_name(name, taken) if name else "")
    edit.tell_seat(seat)
    if seat.is_removed or (was_named and edit.room.game and edit.game.is_over):
        edit.tell_everything()  # only a state has the owner's list, and the names that boards were played under
    return seat


def rename_guest(edit: Edit, seat: Seat, typed: str) -> None:
    named = edit.world.player(seat.player.id)
    if named.player.kind != PlayerKind.GUEST:
        raise Refused(Reason.NOT_A_GUEST)
    name = clean_name(typed)
    edit.world.rename_guest(seat.player.id, name)
    name_seat(edit, seat, named._replace(name=name))


def update_player(edit: Edit, player_id: int) -> None:
    named, game = edit.world.player(player_id), edit.room.game
    # A seat or a board that a merge left behind stays the merged guest's, and follows only in its name.
    if game and (board := game.board_of(named.player.id)):
        edit.set_board(board, player=named.player)
    if seat := edit.room.seat_of(player_id):
        if named.player.id == player_id:
            seat = edit.set_seat(seat, player=named.player)
        if game and (named.listing == Listing.HIDDEN or not named.name):
            _forget_names_played_under(edit, seat)
        if seat.name:  # a seat that was only kept for them has none
            seat = name_seat(edit, seat, named)
        if named.player.kind == PlayerKind.DELETED and seat.is_seated:
            vacate(edit, seat, SeatStatus.LEFT)


def _forget_names_played_under(edit: Edit, seat: Seat) -> None:
    if board := edit.game.board_at(seat.id):
        edit.set_board(board, name="")
    if edit.game.setter == seat.id:
        edit.set_game(setter_name="")


def set_watching(edit: Edit, seat: Seat, *, watching: bool) -> None:
    """Sit out from the next game on, or play again."""
    if seat.watching and not watching and len(edit.room.playing()) >= limits.PLAYERS_PER_ROOM:
        raise Refused(Reason.ROOM_FULL)
    edit.tell_seat(edit.set_seat(seat, watching=watching, ready=False))


def vacate(edit: Edit, seat: Seat, status: SeatStatus) -> None:
    edit.set_seat(seat, status=status, ready=False, owed_board=False, away_since=seat.away_since or edit.now)
    board = edit.game.board_at(seat.id) if edit.room.running_game else None
    if board and board.is_playing:
        endings.stop_board(edit, board, Status.RESIGNED if status == SeatStatus.LEFT else Status.UNFINISHED)
    if status == SeatStatus.REMOVED:
        for connection in edit.room.connections_of(seat.player.id):
            edit.drop_connection(connection)
    if not any(other.player.is_person for other in edit.room.seated()):
        edit.set_settings(locked=False)  # nobody is left to unlock it
    hosting.settle(edit)
    edit.tell_everything()


def readmit(edit: Edit, seat: Seat) -> None:
    """They can join again, like anyone who has left."""
    if not seat.is_removed:
        raise Refused(Reason.NO_SUCH_SEAT)
    edit.set_seat(seat, status=SeatStatus.LEFT)
    edit.tell_everything()


def forget(edit: Edit, player_id: int, away_before: datetime) -> None:
    seat = edit.room.seat_of(player_id)
    if seat is None or seat.away_since is None or seat.away_since >= away_before:
        return  # they have come back
    if seat.is_seated:
        vacate(edit, seat, SeatStatus.LEFT)  # which passes hosting on
    for other in edit.room.seats.values():
        if other.invited_by == seat.id:
            edit.set_seat(other, invited_by=None)
    edit.drop_seat(seat)
    edit.tell_everything()
