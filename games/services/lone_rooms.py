"""Rooms for one: solo, practice, the daily code and challenges.

A player has one such room of each kind and level, or for each challenge, and always returns to it.
"""

from typing import Any, NamedTuple

from django.db import transaction

from games.models import Board, Challenge, Player, Room, Seat
from games.rules import Refused
from games.services import dealing, seating
from games.services.edit import Change, RoomEdit, editing


class Opened(NamedTuple):
    room: Room
    changes: list[Change]


def open_game(player: Player, level: str, kind: str = Room.Kind.SOLO) -> Opened:
    """The room with its open game, or a new one if it may have one."""
    with editing(_own_room(player, kind=kind, level=level).code) as edit:
        if dealing.may_start(edit):
            dealing.start_game(edit, edit.room.seats.get(player=player))
    return Opened(edit.room, edit.changes)


def issue_challenge(player: Player | None, game_slug: str) -> Challenge:
    boards = Board.objects.filter(game__slug=game_slug, place__isnull=False, row_count__gt=0)
    board = boards.filter(player=player, game__kind__in=[Room.Kind.SOLO, Room.Kind.RACE]).first()
    if board is None:
        raise Refused("no_board_to_beat")
    return Challenge.objects.get_or_create(board=board)[0]


def accept_challenge(player: Player, challenge: Challenge) -> Opened:
    if player.pk == challenge.board.player_id:
        raise Refused("own_challenge")
    original = challenge.board.game
    with editing(_own_room(player, kind=Room.Kind.CHALLENGE, level=original.level, challenge=challenge).code) as edit:
        if dealing.may_start(edit):
            dealing.start_game(edit, edit.room.seats.get(player=player))
            _add_echo(edit, challenge.board)
    return Opened(edit.room, edit.changes)


@transaction.atomic
def _own_room(player: Player, **fields: Any) -> Room:
    # The lock stops a double click from making two rooms, and so two open games.
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    if room := Room.objects.filter(host__player=player, **fields).first():
        return room
    with editing(Room.objects.create(**fields).code) as edit:
        edit.set(host=seating.take_seat(edit, player))
    return edit.room


def _add_echo(edit: RoomEdit, original: Board) -> None:
    """A board that repeats the challenger's rows.

    Its seat is the challenger's, so the name follows a rename or a deletion. The board is not, so it
    stays out of their history.
    """
    seat = Seat(
        room=edit.room, player=original.player, status=Seat.Status.LEFT, seated_at=edit.now, away_since=edit.now
    )
    seating.name_seat(edit, seat, original.player.name)
    assert edit.room.game
    echo = Player.objects.create(kind=Player.Kind.ECHO)
    Board.objects.create(game=edit.room.game, seat=seat, player=echo, ranked=False, move_due_at=edit.now)
    edit.tell_everything()
