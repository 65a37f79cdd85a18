"""Taking pupils, groups and rooms out of the database. Open sockets find out within seconds, from the sweeper."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F, QuerySet

from games import room_codes
from games.models import Board, Game, Group, Player, Record, Room, Seat
from games.play import commands
from games.play.formats import Kind
from games.play.state import PlayerKind
from games.store import cache, transactions

DELETED_MARK = "-"  # begins a code that nobody can type


@transaction.atomic
def erase_group(group: Group) -> None:
    """With its games, and a class with its pupils."""
    codes = _lock(group.rooms.all())
    pupils = list(Player.objects.filter(memberships__group=group, kind=PlayerKind.PUPIL).values_list("pk", flat=True))
    Record.objects.filter(player__in=pupils).delete()
    _delete_rooms(codes)
    Player.objects.filter(pk__in=pupils).delete()
    Group.objects.filter(pk=group.pk).delete()


@transaction.atomic
def erase_pupil(group: Group, pupil: Player) -> None:
    """Classmates' boards stay in the races that they shared."""
    class_room = group.rooms.get(kind=Kind.RACE)
    codes = _lock(Room.objects.filter(seats__player=pupil) | Room.objects.filter(pk=class_room.pk))
    transactions.execute(class_room.code, commands.Unseat(pupil.pk))
    pupil.records.all().delete()
    _delete_rooms(set(codes) - {class_room.code})
    pupil.boards.all().delete()
    pupil.delete()
    class_room.refresh_from_db()
    class_room.games.filter(boards=None).exclude(pk=class_room.game_id or 0).delete()
    _read_again(class_room)


@transaction.atomic
def delete_plain_room(code: str) -> None:
    """Its link and its names go. Its games are also their players', so they stay, in a room that no code leads to."""
    transactions.execute(code, commands.Close())
    room = Room.objects.get(code=code)
    Board.objects.filter(game__room=room).update(name="")
    room.games.update(setter_name="")
    Room.objects.filter(pk=room.pk).update(code=DELETED_MARK + room_codes.new_code()[1:], spectators=())
    cache.forget([code])


def _lock(rooms: QuerySet[Room]) -> list[str]:
    return list(cache.lock_rooms(set(rooms.values_list("code", flat=True))))


def _delete_rooms(codes: Collection[str]) -> None:
    bots = list(Seat.objects.filter(room__code__in=codes, player__kind=PlayerKind.BOT).values_list("player", flat=True))
    Game.objects.filter(room__code__in=codes).delete()
    Room.objects.filter(code__in=codes).delete()
    Player.objects.filter(pk__in=bots).delete()
    cache.forget(codes)


def _read_again(room: Room) -> None:
    """After a change that went past the engine."""
    Room.objects.filter(pk=room.pk).update(version=F("version") + 1)
    transactions.execute(room.code, commands.Recheck(0))
