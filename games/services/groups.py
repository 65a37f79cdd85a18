"""Making a group, and coming and going among friends."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from games import limits, room_codes
from games.models import Group, Member, Player, Room
from games.models.group import GroupKind
from games.play import commands
from games.play.formats import Kind
from games.play.state import PlayerKind, SeatStatus
from games.queries import groups
from games.reasons import Reason
from games.rules import Refused
from games.services import erasing
from games.services.rooms import lock_players
from games.store import cache, quotas, transactions

SENT_TWICE_WITHIN = timedelta(minutes=1)


@transaction.atomic
def create_group(
    owner: Player, title: str, level: str, kind: str, zone: ZoneInfo, kept_from: Room | None = None
) -> Group:
    """A group that is kept from a room starts with the people who sit there."""
    if kind == GroupKind.CLASS and owner.kind != PlayerKind.ACCOUNT:
        raise Refused(Reason.CLASS_NEEDS_ACCOUNT)
    if kept_from:
        cache.lock_rooms([kept_from.code])
    lock_players(owner)
    just_made = owner.owned_groups.filter(
        title=title, level=level, kind=kind, created_at__gt=timezone.now() - SENT_TWICE_WITHIN
    )
    if made := (Group.objects.filter(kept_from=kept_from) if kept_from else just_made).first():
        return made
    _check_room_for_another(owner)
    quotas.spend(limits.ROOMS_PER_PLAYER, owner.pk)
    group = Group.objects.create(owner=owner, title=title, level=level, kind=kind, zone=zone.key, kept_from=kept_from)
    Room.objects.create(kind=Kind.RACE, level=level, title=title, group=group)
    if not group.is_class:
        today = timezone.localdate(timezone=zone)
        Member.objects.bulk_create(
            Member(group=group, player=one, joined_on=today) for one in _founders(owner, kept_from)
        )
    return group


def join(group: Group, player: Player, today: date) -> None:
    if group.is_class:
        raise Refused(Reason.CLASS_IS_LISTED)
    with locked(group):
        lock_players(player)
        if groups.includes(group.pk, player.pk):
            return
        if group.members.filter(left_on=None).count() >= limits.MEMBERS_PER_GROUP:
            raise Refused(Reason.GROUP_FULL)
        _check_room_for_another(player)
        Member.objects.create(group=group, player=player, joined_on=today)


def race(group: Group, player: Player) -> str:
    """Seats them in its room, and returns its code."""
    is_teacher = group.is_class and player.pk == group.owner_id
    return transactions.execute(groups.room_of(group).code, commands.Join(player.pk, watching=is_teacher)).room.code


def leave(group: Group, player: Player) -> None:
    """The earliest member takes over from an owner, and a group goes with its last one."""
    with locked(group) as room_code:
        today = timezone.localdate(timezone=ZoneInfo(group.zone))
        group.members.filter(player=player, left_on=None).update(left_on=today)
        transactions.execute(room_code, commands.Unseat(player.pk))
        heir = group.members.filter(left_on=None).order_by("pk").first()
        if heir is None:
            erasing.erase_group(group)
        else:
            Group.objects.filter(pk=group.pk, owner=player).update(owner=heir.player)


def leave_all(player: Player) -> None:
    """A class cannot go on without its teacher, so it is erased."""
    for group in groups.groups_of(player.pk):
        if group.is_class:
            erasing.erase_group(group)
        else:
            leave(group, player)


def hand_over(group: Group, heir: Player) -> None:
    with locked(group):
        if not group.is_class and groups.includes(group.pk, heir.pk):
            Group.objects.filter(pk=group.pk).update(owner=heir)


def change_link(group: Group) -> None:
    group.code = room_codes.new_group_code()
    group.save(update_fields=["code"])


@contextmanager
def locked(group: Group) -> Iterator[str]:
    """Its room's lock stands for the whole group. Gives that room's code."""
    with transaction.atomic():
        rooms = cache.lock_rooms(list(group.rooms.filter(kind=Kind.RACE).values_list("code", flat=True)))
        if not rooms:
            raise Refused(Reason.MEMBERS_ONLY)  # it has just been deleted
        yield next(iter(rooms))


def _founders(owner: Player, room: Room | None) -> list[Player]:
    if room is None:
        return [owner]
    seats = room.seats.filter(status=SeatStatus.SEATED, player__kind__in=(PlayerKind.GUEST, PlayerKind.ACCOUNT))
    others = [seat.player for seat in seats.exclude(player=owner).select_related("player").order_by("pk")]
    others = [other for other in others if groups.groups_of(other.pk).count() < limits.GROUPS_PER_PLAYER]
    return [owner, *others][: limits.MEMBERS_PER_GROUP]


def _check_room_for_another(player: Player) -> None:
    if groups.groups_of(player.pk).count() >= limits.GROUPS_PER_PLAYER:
        raise Refused(Reason.TOO_MANY_GROUPS)
