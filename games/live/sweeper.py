"""One per process. It keeps time and mends what was lost, in a fixed number of queries a tick."""

import asyncio
import logging
from collections.abc import Callable
from itertools import count
from typing import Any

from games.live.bot_turns import BotTurns
from games.live.hub import Hub
from games.queries.connections import connections_of, versions_of_rooms
from games.rules import Refused
from games.services import due, presence
from games.services.edit import Change

logger = logging.getLogger(__name__)

TICK_SECONDS = 1
TICKS_PER_RENEWAL = 4
LANE = "sweeper"


class Sweeper:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._bots = BotTurns(hub)
        self._stored_versions: dict[str, int] = {}

    async def keep_sweeping(self) -> None:
        for tick in count():
            try:
                await self._apply_what_is_due()
                await self._bots.start_those_due()
                await self._repair_lagging_sockets()
                if tick % TICKS_PER_RENEWAL == 0:
                    await self._keep_presence()
            except Refused:
                pass  # the database is away, which has been logged
            except Exception:
                logger.exception("A sweep failed")
            await asyncio.sleep(TICK_SECONDS)

    async def _apply_what_is_due(self) -> None:
        for room in await self._hub.database.run(LANE, due.due_rooms):
            await self._in_room(room, due.apply_due)

    async def _repair_lagging_sockets(self) -> None:
        # Judged by the last tick's versions, so that a change on its way is not taken for lost.
        for room, version in self._stored_versions.items():
            if any(s.admitted and not s.closed and s.feed.version < version for s in self._hub.rooms.get(room, ())):
                self._hub.spawn(self._hub.refresh(room))
        self._stored_versions = await self._hub.database.run(LANE, versions_of_rooms, list(self._hub.rooms))

    async def _keep_presence(self) -> None:
        hub = self._hub
        renewed = await hub.database.run(LANE, presence.renew, hub.process)
        if renewed != sum(socket.admitted for sockets in hub.rooms.values() for socket in sockets):
            await self._reconcile()
        for room, connection_ids in (await hub.database.run(LANE, due.expired_connections)).items():
            await self._in_room(room, presence.detach, connection_ids)

    async def _reconcile(self) -> None:
        """Make the stored connections match the open sockets again, as after a database outage."""
        hub = self._hub
        stored = await hub.database.run(LANE, connections_of, hub.process)
        sockets = {socket.id: socket for sockets in hub.rooms.values() for socket in sockets}
        for room in {s.room for s in sockets.values() if s.admitted and s.id not in stored}:
            hub.spawn(hub.refresh(room))
        for stale in stored.keys() - sockets.keys():
            await self._in_room(stored[stale], presence.detach, [stale])

    async def _in_room(self, room: str, service: Callable[..., list[Change]], *args: Any) -> None:
        try:
            await self._hub.announce(await self._hub.database.run(room, service, room, *args))
        except Refused:
            raise
        except Exception:
            logger.exception("Room %s: a sweep failed", room)  # and the other rooms go on
