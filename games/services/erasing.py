"""Taking names out of the database: a player's, a member's, a group's or a room's. Each is all or nothing."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from zoneinfo import ZoneInfo

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games import room_codes
from games.db import sqlite
from games.models import Account, Board, Game, Group, Member, Player, Record, Room, Seat, Skill, Training, Trophy
from games.play import commands
from games.play.state import PlayerKind
from games.services.groups import set_owner
from games.store import history, records

DELETED_MARK = "-"  # begins a code that nobody can type


def erase_player(player: Player) -> None:
    """A guest or an account. Their boards stay, nameless, so that rivals' games are whole. Their classes go."""

    def everyone() -> list[int]:
        return [*player.with_merged_guests(), *_pupils_of(player.owned_groups.all())]

    with _erasing(everyone, lambda: history.rooms_of(everyone()) | history.group_rooms_of([player.pk])):
        for group in Group.objects.of(player.pk):
            if group.is_class:
                _erase_class(group)
            else:
                _end_membership(group, player)
        Player.objects.filter(pk=player.pk).update(name="", kind=PlayerKind.DELETED)
        for model in (Record, Skill, Training, Trophy):
            model.objects.filter(player=player).delete()
        player.invitations.all().delete()
        _delete_account_of(player)
        for one in player.with_merged_guests():
            rooms = history.rooms_of([one])
            history.ask(dict.fromkeys(rooms, commands.PlayerChanged(one)))
            history.ask(dict.fromkeys(rooms, commands.Recheck(one)))
        _forget_names_played_under(Seat.objects.filter(player__in=player.with_merged_guests()))


def leave_group(group: Group, player: Player, *, is_removed: bool = False) -> None:
    """The earliest member takes over from an owner, and a group goes with its last one."""
    with _erasing(lambda: [player.pk], lambda: _rooms_of_group(group)):
        if current := Group.objects.filter(pk=group.pk).first():
            _end_membership(current, player, is_removed=is_removed)


def erase_group(group: Group) -> None:
    """A class goes with its pupils and their games. Friends keep theirs, which stay private."""
    with _erasing(lambda: _pupils_of(Group.objects.filter(pk=group.pk)), lambda: _rooms_of_group(group)):
        if current := Group.objects.filter(pk=group.pk).first():
            (_erase_class if current.is_class else _erase_group_of_friends)(current)


def erase_pupil(group: Group, pupil: Player) -> None:
    """Classmates' boards stay in the races that they shared."""
    with _erasing(lambda: [pupil.pk], lambda: history.rooms_of([pupil.pk]) | history.group_rooms_of([pupil.pk])):
        if room := Room.objects.filter(pk=group.room_id, group__members__player=pupil).first():
            history.ask({room.code: commands.Unseat(pupil.pk, is_removed=True)})
            pupil.records.all().delete()
            _delete_rooms(Room.objects.filter(seats__player=pupil).exclude(pk=room.pk))
            pupil.boards.all().delete()
            Player.objects.filter(pk=pupil.pk).delete()
            room.games.filter(boards=None).exclude(pk=room.game_id or 0).delete()


def delete_plain_room(code: str, by: Player | None = None) -> None:
    with _erasing(list, lambda: [code]):
        if room := Room.objects.filter(code=code).first():
            _close(room, by)


@contextmanager
def _erasing(players: Callable[[], Collection[int]], rooms: Callable[[], Collection[str]]) -> Iterator[None]:
    with history.rewriting(players, rooms):
        yield
        transaction.on_commit(sqlite.note_erasure)


def _end_membership(group: Group, player: Player, *, is_removed: bool = False) -> None:
    today = timezone.localdate(timezone=ZoneInfo(group.zone))
    group.members.current().filter(player=player).update(left_on=today, name="")
    heir = group.members.current().order_by("pk").first()
    if heir and group.owner_id == player.pk:
        set_owner(group, heir.player)
    for one in player.with_merged_guests():
        history.ask({group.room.code: commands.Unseat(one, is_removed)})
    _forget_names_played_under(group.room.seats.filter(name=""))
    if heir is None:
        _erase_group_of_friends(group)


def _erase_group_of_friends(group: Group) -> None:
    _close(group.room, group.owner)
    group.rooms.update(group=None)
    group.delete()


def _erase_class(group: Group) -> None:
    pupils, rooms = _pupils_of(Group.objects.filter(pk=group.pk)), list(group.rooms.values_list("pk", flat=True))
    Record.objects.filter(player__in=pupils).delete()
    players = set(Board.objects.filter(game__room=group.room_id).values_list("player", flat=True))
    group.rooms.update(group=None)
    group.delete()
    _delete_rooms(Room.objects.filter(pk__in=rooms))
    Player.objects.filter(pk__in=pupils).delete()
    records.rebuild(players - set(pupils))  # a teacher may have played too


def _close(room: Room, by: Player | None) -> None:
    """Its link and its names go. Its games are also their players', so they stay, in a room that no code leads to."""
    history.ask({room.code: commands.Close(by.pk if by else None)})
    _forget_names_played_under(room.seats.all())
    Room.objects.filter(pk=room.pk).update(code=DELETED_MARK + room_codes.new_code()[1:], spectators=())


def _forget_names_played_under(seats: QuerySet[Seat]) -> None:
    Board.objects.filter(seat__in=seats).exclude(name="").update(name="")
    Game.objects.filter(setter__in=seats).update(setter_name="")


def _delete_account_of(player: Player) -> None:
    for account in Account.objects.filter(player=player):
        logged = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Account), object_id=account.pk)
        logged.update(object_repr="", change_message="")
        account.delete()


def _delete_rooms(rooms: QuerySet[Room]) -> None:
    ids = list(rooms.values_list("pk", flat=True))
    bots = list(Player.objects.bots().filter(seats__room__in=ids).values_list("pk", flat=True))
    Game.objects.filter(room__in=ids).delete()
    Room.objects.filter(pk__in=ids).delete()
    Player.objects.filter(pk__in=bots).delete()


def _pupils_of(groups: QuerySet[Group]) -> list[int]:
    return list(Member.objects.filter(group__in=groups, pupil__isnull=False).values_list("player", flat=True))


def _rooms_of_group(group: Group) -> list[str]:
    return list(Room.objects.filter(group=group.pk).values_list("code", flat=True))
