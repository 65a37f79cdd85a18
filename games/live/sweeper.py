"""One per process. It keeps time and mends what was lost, in a fixed number of queries a tick."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from games.live.bot_turns import BotTurns
from games.live.hub import Hub
from games.queries.connections import connections_of, versions_of_rooms
from games.rules import Refused
from games.services import due, presence
from games.services.edit import Change

logger = logging.getLogger(__name__)

TICK_SECONDS = 1
RENEWAL_SECONDS = 4


class Sweeper:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._stored_versions: dict[str, int] = {}

    def start(self) -> None:
        # Each in its own loop, so that a backlog in one, as after a restart, holds up none of the others.
        for step in (self._apply_what_is_due, self._repair_lagging_sockets, BotTurns(self._hub).start_those_due):
            self._hub.spawn(_repeat(step, TICK_SECONDS))
        for step in (self._renew_presence, self._expire_presence):
            self._hub.spawn(_repeat(step, RENEWAL_SECONDS))

    async def _apply_what_is_due(self) -> None:
        for room in await self._hub.database.run("deadlines", due.due_rooms):
            await self._in_room(room, due.apply_due)

    async def _repair_lagging_sockets(self) -> None:
        hub = self._hub
        # Judged by the last tick's versions, so that a change on its way is not taken for lost.
        versions, self._stored_versions = self._stored_versions, {}
        for room, version in versions.items():
            if any(s.admitted and not s.closed and s.feed.version < version for s in hub.rooms.get(room, ())):
                hub.spawn(hub.refresh(room))
        self._stored_versions = await hub.database.run("repairs", versions_of_rooms, list(hub.rooms))

    async def _renew_presence(self) -> None:
        hub = self._hub
        renewed = await hub.database.run("presence", presence.renew, hub.process)
        if renewed == sum(socket.admitted for sockets in hub.rooms.values() for socket in sockets):
            return
        # Make the stored connections match the open sockets again, as after a database outage.
        admitted = [socket for sockets in hub.rooms.values() for socket in sockets if socket.admitted]
        stored = await hub.database.run("presence", connections_of, hub.process)
        for room in {socket.room for socket in admitted if socket.id not in stored and not socket.closed}:
            hub.spawn(hub.refresh(room))
        for stale in stored.keys() - {socket.id for sockets in hub.rooms.values() for socket in sockets}:
            hub.spawn(self._in_room(stored[stale], presence.detach, [stale]))

    async def _expire_presence(self) -> None:
        expired = await self._hub.database.run("expiry", due.expired_connections, self._hub.process)
        for room, connection_ids in expired.items():
            await self._in_room(room, presence.detach, connection_ids)

    async def _in_room(self, room: str, service: Callable[..., list[Change]], *args: Any) -> None:
        try:
            await self._hub.announce(await self._hub.database.run(room, service, room, *args))
        except Refused:
            raise
        except Exception:
            logger.exception("Room %s: a sweep failed", room)  # and the other rooms go on


async def _repeat(step: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        try:
            await step()
        except Refused:
            pass  # the database is away, which has been logged
        except Exception:
            logger.exception("A sweep failed")
        await asyncio.sleep(seconds)
