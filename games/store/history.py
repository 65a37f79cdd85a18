"""The one way to change what the engine no longer holds: finished games, and whose they are.

Merging, erasing, leaving a group and striking a game all go through `rewriting`.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from secrets import randbits

from django.db import transaction

from games.db import sql
from games.models import Connection, Group, Member, Player, Room, Seat
from games.play import commands
from games.reasons import Reason
from games.rules import Refused
from games.store import closing, transactions


@contextmanager
def rewriting(players: Callable[[], Collection[int]], rooms: Callable[[], Collection[str]]) -> Iterator[None]:
    """One transaction, in which those players can do nothing and those rooms do not move. Use `ask` inside it.

    Both are looked up again once they are locked. Locks go rooms first, so a room that someone has just entered
    means starting again. Finished months, and those rooms' groups' weeks, are stored first so that they stay put.
    """
    while True:
        ids, codes = set(players()), set(rooms())
        with transaction.atomic():
            sql.select_among(Room, ("code",), codes, lock="")
            sql.select_among(Player, ("id",), ids, lock="")
            if set(players()) <= ids and set(rooms()) <= codes:
                closing.close_weeks_of(Group.objects.filter(room__code__in=codes))
                closing.close_months()
                yield
                _restamp(codes)
                watched = Connection.objects.filter(room__code__in=codes).values_list("room__code", flat=True)
                ask(dict.fromkeys(watched, commands.Refresh()))
                return


def ask(asked: Mapping[str, commands.Command]) -> None:
    """Of rooms whose tables may have been edited since they were last read."""
    _restamp(asked)
    for outcome in transactions.execute_batch([transactions.Request(*request) for request in asked.items()]):
        if isinstance(outcome, Refused) and outcome.code != Reason.NO_SUCH_ROOM:
            raise outcome


def rooms_of(player_ids: Collection[int]) -> set[str]:
    """Wherever they have had a seat or have a socket."""
    return {
        *Seat.objects.filter(player__in=player_ids).values_list("room__code", flat=True),
        *Connection.objects.filter(player__in=player_ids).values_list("room__code", flat=True),
    }


def group_rooms_of(player_ids: Collection[int]) -> set[str]:
    """With those of groups that they have left, since the week in which they did may still be open."""
    return {
        *Member.objects.filter(player__in=player_ids).values_list("group__room__code", flat=True),
        *Group.objects.filter(owner__in=player_ids).values_list("room__code", flat=True),
    }


def _restamp(codes: Collection[str]) -> None:
    Room.objects.filter(code__in=codes).update(stamp=randbits(63))
