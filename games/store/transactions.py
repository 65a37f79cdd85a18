"""The one way to change a room: lock it, decide, save the difference, commit, and announce."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from django.db import connection, transaction

from games import models
from games.play import commands, engine
from games.play.output.changes import Change
from games.play.state import Game, Room
from games.reasons import Reason
from games.rules import Refused
from games.store import cache
from games.store.saving import Saver
from games.store.world import StoredWorld

logger = logging.getLogger(__name__)


class Request(NamedTuple):
    room: str
    command: commands.Command


class Outcome(NamedTuple):
    room: Room  # as committed, so also after the requests that shared the commit
    changes: list[Change]
    answer: engine.Answer


class News(NamedTuple):
    room: Room
    changes: list[Change]


class Busy:
    """Another transaction holds the room, or there is no such room. Only waiting for it can tell."""


# Told after each commit, in the committing thread. A process with none, such as a command's, is found by the sweepers.
listeners: list[Callable[[list[News]], None]] = []


def execute(code: str, command: commands.Command) -> Outcome:
    """Raises `Refused`."""
    [outcome] = execute_batch([Request(code, command)])
    if isinstance(outcome, Refused):
        raise outcome
    assert not isinstance(outcome, Busy)
    return outcome


def execute_batch(requests: Sequence[Request], *, skip_busy: bool = False) -> list[Outcome | Refused | Busy]:
    """In one transaction, and in order. A refusal touches nothing, so it needs no savepoint."""
    skip_busy = skip_busy and connection.features.has_select_for_update_skip_locked
    decisions: list[engine.Decision | Refused | Busy] = []
    changes: dict[str, list[Change]] = {}
    with transaction.atomic(savepoint=False):
        rooms = cache.lock_rooms({request.room for request in requests}, skip_busy=skip_busy)
        saver = Saver()
        world = StoredWorld(saver)
        for code, command in requests:
            if code not in rooms:
                decisions.append(Busy() if skip_busy else Refused(Reason.NO_SUCH_ROOM))
                continue
            before = rooms[code]
            try:
                decision = engine.decide(before, command, world)
            except Refused as refusal:
                decisions.append(refusal)
                continue
            decisions.append(decision)
            if decision.room is not before:
                saver.add(before, decision)
                rooms[code] = decision.room
                _log(code, before.game, decision.room.game)
            if decision.changes:
                changes.setdefault(code, []).extend(decision.changes)
        saver.finish()
        if changes:
            transaction.on_commit(partial(_announce, [News(rooms[code], told) for code, told in changes.items()]))
    cache.keep(rooms)
    return [
        Outcome(rooms[made.room.code], made.changes, made.answer) if isinstance(made, engine.Decision) else made
        for made in decisions
    ]


def execute_in_rooms_of(player_id: int, command: commands.Command) -> None:
    """Wherever the player has, or has had, a seat. One room at a time, so that no two locks are held."""
    for code in models.Room.objects.filter(seats__player=player_id).order_by("code").values_list("code", flat=True):
        execute_batch([Request(code, command)])


@transaction.atomic
def delete_room(code: str, still_unused: Callable[[], bool]) -> bool:
    if not (cache.lock_rooms([code]) and still_unused()):
        return False
    room = models.Room.objects.get(code=code)
    room.games.all().delete()
    models.Player.objects.bots().filter(seats__room=room).delete()
    room.delete()
    return True


def _announce(news: list[News]) -> None:
    for listener in listeners:
        listener(news)


def _log(code: str, before: Game | None, after: Game | None) -> None:
    if after is None:
        return
    if before is None or before.id != after.id:
        logger.info("Room %s: game %d starts, on %s with %d boards", code, after.number, after.level, len(after.boards))
    elif after.ended_at != before.ended_at:
        logger.info("Room %s: game %d is over (%s)", code, after.number, after.ending)
