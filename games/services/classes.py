"""A class's pupils: listing them, and letting them in."""

from collections.abc import Sequence
from secrets import choice, randbelow, token_urlsafe
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from games import faces, limits
from games.models import Group, Member, Player
from games.names import clean_name, name_key
from games.play import commands
from games.play.state import PlayerKind
from games.queries.groups import members_of
from games.reasons import Reason
from games.rules import Code, Refused
from games.services import accounts
from games.services.groups import locked
from games.store import transactions

KEY_PEGS, KEY_COLOURS = 4, 6


def add_pupils(group: Group, names: Sequence[str]) -> int:
    """Those whom the class already has are passed over, so a list can be sent twice. Returns how many are new."""
    with locked(group):
        listed = [member.player for member in members_of(group)]
        taken = {name_key(pupil.name) for pupil in listed}
        new = list({name_key(name): clean_name(name) for name in names if name_key(name) not in taken}.values())
        if len(listed) + len(new) > limits.MEMBERS_PER_GROUP:
            raise Refused(Reason.GROUP_FULL)
        today = timezone.localdate(timezone=ZoneInfo(group.zone))
        for name in new:
            unused = list(set(faces.PEOPLE) - {pupil.face for pupil in listed})
            listed.append(Player.objects.create(name=name, kind=PlayerKind.PUPIL, face=choice(unused or faces.PEOPLE)))
            Member.objects.create(group=group, player=listed[-1], joined_on=today, key=_new_key(), card=_new_card())
    return len(new)


def rename_pupil(pupil: Member, typed: str) -> None:
    name = clean_name(typed)
    with locked(pupil.group):
        if any(name_key(other.player.name) == name_key(name) for other in members_of(pupil.group) if other != pupil):
            raise Refused(Reason.NAME_IN_GROUP)
        Player.objects.filter(pk=pupil.player_id).update(name=name)
    transactions.execute_in_rooms_of(pupil.player_id, commands.PlayerChanged(pupil.player_id))


def renew_key(pupil: Member) -> None:
    """The old card stops working, and whoever came in with it or its key is signed out."""
    Member.objects.filter(pk=pupil.pk).update(key=_new_key(), card=_new_card(), wrong_keys=0, waits_until=None)
    accounts.recheck_sockets(pupil.player)


def let_try_again(pupil: Member) -> None:
    Member.objects.filter(pk=pupil.pk).update(wrong_keys=0, waits_until=None)


def check_key(pupil_id: int, key: Code) -> None:
    """Raises `Refused`. Counted for each pupil and never by address, so that one's slips hold up nobody else."""
    with transaction.atomic():
        pupil = Member.objects.select_for_update().get(pk=pupil_id)
        is_right = not pupil.must_wait and key == pupil.key
        if not pupil.must_wait:
            pupil.wrong_keys = 0 if is_right else pupil.wrong_keys + 1
        if pupil.wrong_keys >= limits.WRONG_KEYS:
            pupil.wrong_keys, pupil.waits_until = 0, timezone.now() + limits.WAIT_AFTER_WRONG_KEYS
        pupil.save(update_fields=["wrong_keys", "waits_until"])
    if not is_right:
        raise Refused(Reason.TOO_MANY_KEYS if pupil.must_wait else Reason.WRONG_KEY)


def _new_key() -> Code:
    """Never of one colour, which is what a child tries first."""
    key = tuple(randbelow(KEY_COLOURS) for _ in range(KEY_PEGS))
    return key if len(set(key)) > 1 else _new_key()


def _new_card() -> str:
    return token_urlsafe(12)
