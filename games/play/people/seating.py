"""Taking, changing and leaving seats."""

from datetime import datetime

from games import faces, limits
from games.names import clean_name, distinct_name, name_key
from games.play.edit import Edit
from games.play.game import dealing, endings
from games.play.people import access, hosting
from games.play.room import teams
from games.play.state import Player, PlayerKind, Seat, SeatStatus
from games.play.world import Named
from games.privacy import Audience, Identity, Listing, name_for
from games.reasons import Reason
from games.rules import Refused, Status


def join(edit: Edit, player_id: int, *, watching: bool = False, device: str = "") -> Seat:
    seat = edit.room.seat_of(player_id)
    if not (seat and seat.is_seated):
        named = _person(edit, player_id)
        check_door(edit, named.player)
        if reason := access.seating_refusal(edit.room, seat):
            raise Refused(reason)
        seat = take_seat(edit, named)
        if watching:
            set_watching(edit, seat, watching=True)
        elif edit.room.format.hosted and edit.room.running_game and not edit.game.wins:
            dealing.deal_in(edit, seat, device)
    elif edit.room.is_a_groups and seat.away_since:
        seat = edit.set_seat(seat, away_since=edit.now)  # they are on their way, so their seat is not stale
    clear_stale_seats(edit, but=player_id)
    return seat


def check_door(edit: Edit, player: Player | None) -> None:
    group = edit.room.group
    is_member = bool(group and player and edit.world.name_in_group(group, player.id) is not None)
    if reason := access.door_refusal(edit.room, player, is_member=is_member):
        raise Refused(reason)


def clear_stale_seats(edit: Edit, *, but: int | None) -> None:
    """A group's room lasts for years, so those who were last here hours ago are not in it."""
    if not edit.room.is_a_groups or edit.room.running_game:
        return
    long_ago = edit.now - limits.GROUP_ROOM_RESETS_AFTER
    away = [seat for seat in edit.room.seated() if seat.away_since and seat.away_since < long_ago]
    if stale := [seat for seat in away if seat.player.id != but]:
        edit.set_seats(stale, status=SeatStatus.LEFT, left_at=edit.now, ready=False, owed_board=False)
        hosting.settle(edit)
        edit.tell_everything()


def seat_for_owner(edit: Edit, player_id: int) -> None:
    seat = edit.room.seat_of(player_id) or new_seat(edit, edit.world.player(player_id).player, SeatStatus.LEFT)
    if seat.is_removed:
        seat = edit.set_seat(seat, status=SeatStatus.LEFT)
    hosting.settle(edit, seat)
    edit.tell_everything()


def invite(edit: Edit, player_id: int, rival_id: int) -> None:
    join(edit, player_id)
    inviter = edit.room.seat_of(player_id)
    rival = edit.world.player(rival_id).player
    seat = edit.room.seat_of(rival.id) or new_seat(edit, rival, SeatStatus.LEFT)
    if inviter and not seat.is_online:
        edit.set_seat(seat, invited_by=inviter.id, invited_at=edit.now)


def seat_person(edit: Edit, player_id: int) -> Seat:
    return take_seat(edit, _person(edit, player_id))


def _person(edit: Edit, player_id: int) -> Named:
    named = edit.world.player(player_id)
    if named.player.id != player_id or named.player.kind == PlayerKind.DELETED:  # a moment ago, in another browser
        raise Refused(Reason.SIGNED_OUT)
    return named


def take_seat(edit: Edit, named: Named) -> Seat:
    player = named.player
    watching_already = bool(edit.room.connections_of(player.id))
    seat = edit.room.seat_of(player.id) or new_seat(edit, player, SeatStatus.SEATED)
    seat = edit.set_seat(
        seat,
        status=SeatStatus.SEATED,
        came_at=seat.came_at if seat.name else edit.now,  # one that was only kept for them has no name
        left_at=None,
        seated_at=edit.now,
        watching=False,
        away_since=None if watching_already or not player.is_person else edit.now,
    )
    seat = name_seat(edit, teams.place(edit, seat), named)
    hosting.settle(edit)
    if watching_already:
        edit.tell_everything()  # their open tabs must learn which seat is theirs
    elif edit.room.is_a_groups and seat.id == edit.room.hosting.owner:
        edit.tell_room()  # which names no owner while they have no seat
    return seat


def new_seat(edit: Edit, player: Player, status: SeatStatus) -> Seat:
    [seat_id] = edit.world.new_ids("seat", 1)
    return edit.set_seat(
        Seat(seat_id, player, came_at=edit.now, seated_at=edit.now, away_since=edit.now, status=status)
    )


def new_player(edit: Edit, kind: PlayerKind, strength: str = "") -> Player:
    [player_id] = edit.world.new_ids("player", 1)
    edit.new_players.append(Player(player_id, kind, strength, faces.BOTS.get(strength, faces.COACH)))
    return edit.new_players[-1]


def name_seat(edit: Edit, seat: Seat, named: Named) -> Seat:
    """Every name that a room shows comes through here."""
    is_alone_here = seat.is_seated and not edit.room.format.shared
    audience = Audience.STRANGERS if edit.room.among_strangers and not is_alone_here else Audience.ACQUAINTANCES
    listing = named.listing if named.player.is_person else Listing.LISTED
    name: str | None = named.name
    if name and edit.room.group and edit.room.is_a_groups and named.player.is_person:
        name = edit.world.name_in_group(edit.room.group, named.player.id)
    name = name_for(audience, Identity(named.player.id, name or "", listing))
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
    if edit.room.group:
        rename_member(edit, seat.player.id, typed)
    else:
        name = clean_name(typed)
        edit.world.rename_guest(seat.player.id, name)
        name_seat(edit, seat, named._replace(name=name))


def rename_member(edit: Edit, player_id: int, typed: str) -> None:
    assert edit.room.group
    edit.world.rename_member(edit.room.group, player_id, clean_name(typed))
    update_player(edit, player_id)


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
    edit.tell_seat(teams.place(edit, edit.set_seat(seat, watching=watching, ready=False)))


def vacate(edit: Edit, seat: Seat, status: SeatStatus) -> None:
    edit.set_seat(seat, left_at=seat.left_at or edit.now, away_since=seat.away_since or edit.now)
    edit.set_seat(seat, status=status, ready=False, owed_board=False)
    board = edit.game.board_at(seat.id) if edit.room.running_game else None
    if board and status == SeatStatus.REMOVED:
        endings.cut_short(edit, board.id)
    elif board and board.is_playing:
        endings.stop_board(edit, board, Status.RESIGNED)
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
