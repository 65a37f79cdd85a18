"""What a teacher does to a class: listing its pupils, and offering it to a colleague."""

from collections.abc import Sequence
from secrets import choice
from zoneinfo import ZoneInfo

from django.utils import timezone

from games import faces, limits
from games.models import Account, Group, Invitation, Member, Player, Pupil
from games.names import clean_name, name_key
from games.play import commands
from games.play.state import PlayerKind
from games.queries.groups import members_of
from games.reasons import Reason
from games.rules import Refused
from games.services.class_keys import new_card, new_key
from games.services.locks import lock_players, locked_group
from games.store import transactions


def add_pupils(group: Group, names: Sequence[str]) -> int:
    """Those whom the class already has are passed over, so a list can be sent twice. Returns how many are new."""
    with locked_group(group):
        listed = [member.player for member in members_of(group)]
        taken = {name_key(pupil.name) for pupil in listed}
        new = list({name_key(name): clean_name(name) for name in names if name_key(name) not in taken}.values())
        if len(listed) + len(new) > limits.MEMBERS_PER_GROUP:
            raise Refused(Reason.GROUP_FULL)
        today = timezone.localdate(timezone=ZoneInfo(group.zone))
        for name in new:
            unused = list(set(faces.PEOPLE) - {pupil.face for pupil in listed})
            listed.append(Player.objects.create(name=name, kind=PlayerKind.PUPIL, face=choice(unused or faces.PEOPLE)))
            member = Member.objects.create(group=group, player=listed[-1], name=name, joined_on=today)
            Pupil.objects.create(member=member, key=new_key(), card=new_card())
    return len(new)


def rename_pupil(pupil: Pupil, typed: str) -> None:
    name, player = clean_name(typed), pupil.player
    with locked_group(pupil.group):
        transactions.execute(pupil.group.room.code, commands.Rename(player.pk, name))
        Player.objects.filter(pk=player.pk).update(name=name)
    transactions.execute_in_rooms_of(player.pk, commands.PlayerChanged(player.pk))


def offer_to(group: Group, colleague: Account | None) -> None:
    """It stays its teacher's until they accept. None takes the offer back."""
    with locked_group(group):
        group.invitations.all().delete()
        if colleague:
            lock_players(colleague.player)
            Invitation.objects.create(group=group, player=colleague.player)
