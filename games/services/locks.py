"""Whatever stores something for a player takes their lock first, so that it waits for a merge or an erasure."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.db import sql
from games.models import Group, Player, Room
from games.play.state import PlayerKind
from games.reasons import Reason
from games.rules import Refused


def lock_players(player: Player, *others: Player | None) -> None:
    """Refuses if the first has just been merged or erased: whatever was made for them now would be left behind."""
    ids = [one.pk for one in (player, *others) if one]
    found = {pk: rest for pk, *rest in sql.select_among(Player, ("id", "kind", "merged_into"), ids, lock="")}
    kind, merged_into = found.get(player.pk, (PlayerKind.DELETED, None))
    if kind == PlayerKind.DELETED or merged_into:
        raise Refused(Reason.SIGNED_OUT)


@contextmanager
def locked_group(group: Group) -> Iterator[None]:
    """Its room's lock stands for the whole group, which is read again under it."""
    with transaction.atomic():
        sql.select_among(Room, ("id",), [group.room_id], lock="")
        try:
            group.refresh_from_db()
        except Group.DoesNotExist:
            raise Refused(Reason.MEMBERS_ONLY) from None
        yield
