"""Making a group, joining one, and who owns it. Leaving is in `erasing`, since a name goes with its member."""

from datetime import date, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from games import limits, room_codes
from games.models import Group, Invitation, Member, Player, Room
from games.models.group import GroupKind
from games.names import distinct_name, name_key
from games.play import commands
from games.play.formats import Kind
from games.play.state import PlayerKind
from games.reasons import Reason
from games.rules import Refused, timing
from games.services.locks import lock_players, locked_group
from games.store import cache, quotas, transactions
from games.store.group_matches import record_match

SENT_TWICE_WITHIN = timedelta(minutes=1)


@transaction.atomic
def create_group(
    owner: Player, title: str, level: str, kind: str, zone: ZoneInfo, kept_from: Room | None = None
) -> Group:
    """Keeping a room as a group invites the people who sit there."""
    if kind == GroupKind.CLASS and owner.kind != PlayerKind.ACCOUNT:
        raise Refused(Reason.CLASS_NEEDS_ACCOUNT)
    room = cache.lock_rooms([kept_from.code]).get(kept_from.code) if kept_from and kind == GroupKind.FRIENDS else None
    lock_players(owner)
    if made := _made_already(owner, title, level, kind, room.id if room else None):
        return made
    _check_room_for_another(owner)
    quotas.spend(limits.ROOMS_PER_PLAYER, owner.pk)
    own_room = Room.objects.create(kind=Kind.RACE, level=level, title=title)
    open_week = timing.monday_of(timing.first_open_day(timezone.now()))
    fields = {"title": title, "level": level, "kind": kind, "zone": zone.key, "open_week": open_week}
    group = Group.objects.create(owner=owner, room=own_room, kept_from_id=room.id if room else None, **fields)
    own_room.group = group
    own_room.save(update_fields=["group"])
    if kind == GroupKind.FRIENDS:
        Member.objects.create(group=group, player=owner, name=owner.name, joined_on=timezone.localdate(timezone=zone))
    transactions.execute(own_room.code, commands.SetOwner(owner.pk))
    if room:
        others = [seat.player.id for seat in room.seated() if seat.player.is_person and seat.player.id != owner.pk]
        Invitation.objects.bulk_create(Invitation(group=group, player_id=other) for other in others)
        record_match(room)
        transactions.execute(room.code, commands.TellOfGroup())
    return group


def join(group: Group, player: Player, today: date, name: str = "") -> None:
    """A `name` that a member has is refused. Without one they get their own, with a number if it is taken."""
    if group.is_class:
        raise Refused(Reason.CLASS_IS_LISTED)
    with locked_group(group):
        lock_players(player)
        if group.includes(player):
            return
        taken = [name_key(taken) for taken in group.members.current().values_list("name", flat=True)]
        if len(taken) >= limits.MEMBERS_PER_GROUP:
            raise Refused(Reason.GROUP_FULL)
        if name_key(name) in taken:
            raise Refused(Reason.NAME_IN_GROUP)
        _check_room_for_another(player)
        Member.objects.create(
            group=group, player=player, name=name or distinct_name(player.name, taken), joined_on=today
        )
        group.invitations.filter(player=player).delete()


def accept(group: Group, player: Player, today: date) -> None:
    """An invitation to a class makes them its teacher."""
    with locked_group(group):
        lock_players(player)
        if group.includes(player):
            return
        if not group.invitations.open().filter(player=player).exists():
            raise Refused(Reason.NO_INVITATION)
        if not group.is_class:
            join(group, player, today)
            return
        _check_room_for_another(player)
        former_teacher = group.owner_id
        group.invitations.all().delete()
        set_owner(group, player)
        transactions.execute(group.room.code, commands.Unseat(former_teacher))


def race(group: Group, player: Player, device: str = "") -> str:
    """Seats them in its room, and returns its code."""
    with locked_group(group):
        is_teacher = group.is_class and player.pk == group.owner_id
        return transactions.execute(
            group.room.code, commands.Join(player.pk, watching=is_teacher, device=device)
        ).room.code


def rename_member(group: Group, player: Player, name: str) -> None:
    with locked_group(group):
        transactions.execute(group.room.code, commands.Rename(player.pk, name))


def set_title(group: Group, title: str) -> None:
    with locked_group(group):
        Group.objects.filter(pk=group.pk).update(title=title)
        transactions.execute(group.room.code, commands.SetTitle(title))


def change_link(group: Group) -> None:
    """Invitations stop working with the old link."""
    with locked_group(group):
        group.code = room_codes.new_group_code()
        group.save(update_fields=["code"])
        group.invitations.all().delete()


def hand_over(group: Group, heir: Player) -> None:
    with locked_group(group):
        if group.includes(heir):
            set_owner(group, heir)


def take_over(group: Group, member: Player) -> None:
    with locked_group(group):
        if member.pk == group.owner_id:
            return
        if not (group.may_be_taken_over and group.includes(member)):
            raise Refused(Reason.OWNER_IS_ACTIVE)
        set_owner(group, member)


def set_owner(group: Group, owner: Player) -> None:
    """Hold the group's lock."""
    Group.objects.filter(pk=group.pk).update(owner=owner)
    transactions.execute(group.room.code, commands.SetOwner(owner.pk))


def _made_already(owner: Player, title: str, level: str, kind: str, kept_from: int | None) -> Group | None:
    if kept_from is None:
        recent = owner.owned_groups.filter(created_at__gt=timezone.now() - SENT_TWICE_WITHIN)
        return recent.filter(title=title, level=level, kind=kind).first()
    kept = Group.objects.filter(kept_from=kept_from).first()
    if kept and not kept.includes(owner):
        raise Refused(Reason.ROOM_IS_KEPT)
    return kept


def _check_room_for_another(player: Player) -> None:
    if Group.objects.of(player.pk).count() >= limits.GROUPS_PER_PLAYER:
        raise Refused(Reason.TOO_MANY_GROUPS)
