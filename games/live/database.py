"""Runs the sockets' database work off the event loop.

Channels' own helper shares one thread with everything else in the process, so one slow call would
stall every socket. Here a room always uses the same lane, which also keeps its changes in order.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection

from games.rules import Refused

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

POSTGRESQL_LANES = 4


class Database:
    def __init__(self) -> None:
        lanes = 1 if connection.vendor == "sqlite" else POSTGRESQL_LANES
        self._lanes = [ThreadPoolExecutor(1, "database") for _ in range(lanes)]

    async def run(self, room: str, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Return once the work is committed. An unreachable database is the refusal `unavailable`."""
        lane = self._lanes[hash(room) % len(self._lanes)]
        return await asyncio.wrap_future(lane.submit(_guarded, room, partial(work, *args, **kwargs)))


def _guarded(room: str, work: Callable[[], T]) -> T:
    was_connected = connection.connection is not None
    try:
        return work()
    except (OperationalError, InterfaceError) as error:
        if was_connected and not connection.is_usable():
            connection.close()  # left over from before a restart. Every service can safely run again.
            return _guarded(room, work)
        logger.warning("Room %s: the database is unavailable (%s)", room, type(error).__name__)
        connection.close()  # the lane's next job opens a fresh one
        raise Refused("unavailable") from error
