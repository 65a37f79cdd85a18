"""One per process. It keeps time and mends what was lost, in a fixed number of queries a tick."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from games import workers
from games.live.clients.socket import Socket
from games.live.command_queue import Unavailable
from games.live.hub import Hub
from games.live.periodic import scorer
from games.live.periodic.bot_turns import BotTurns
from games.play import commands
from games.sessions.identity import idle_pupil_sessions
from games.store import cache, due, uptime

logger = logging.getLogger(__name__)

TICK_SECONDS = 1
RENEWAL_SECONDS = 4


class Sweeper:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._stored_versions: dict[str, int] = {}
        self._under_way: set[tuple[str, type]] = set()

    def start(self) -> None:
        # Each in its own loop, so that a backlog in one, as after a restart, holds up none of the others.
        for step in (self._renew_presence, self._expire_presence, self._sign_out_idle_pupils, self._free_memory):
            self._hub.spawn(_repeat(step, RENEWAL_SECONDS))
        for step in (self._apply_what_is_due, self._repair_lagging_sockets, BotTurns(self._hub).start_those_due):
            self._hub.spawn(_repeat(step, TICK_SECONDS))
        self._hub.spawn(_repeat(scorer.Scorer(self._hub).score_what_waits, scorer.EVERY_SECONDS))

    async def _apply_what_is_due(self) -> None:
        self._ask_all(dict.fromkeys(await self._hub.queue.query(due.due_rooms), commands.Read()))
        uptime.note_alive()

    async def _repair_lagging_sockets(self) -> None:
        hub = self._hub
        # Judged by the last tick's versions, so that a change on its way is not taken for lost.
        versions, self._stored_versions = self._stored_versions, {}
        for room, version in versions.items():
            for socket in hub.rooms.get(room, ()):
                if socket.order.version < version and socket.admitted and not socket.closed:
                    hub.spawn(hub.refresh(room))
                    break
        self._stored_versions = await hub.queue.query(due.versions_of_rooms, list(hub.rooms))

    async def _renew_presence(self) -> None:
        hub = self._hub
        connections = await hub.queue.query(due.renew, hub.process, workers.queue_length())
        if connections == sum(socket.admitted for socket in self._sockets()):
            return
        # Make the stored connections match the open sockets again, as after a database outage.
        admitted = [socket for socket in self._sockets() if socket.admitted]
        stored = await hub.queue.query(due.connections_of, hub.process)
        for socket in admitted:
            if socket.id not in stored:
                hub.spawn(hub.admit(socket))
        for stale in stored.keys() - {socket.id for socket in self._sockets()}:
            hub.tell(stored[stale], commands.Detach([stale]))

    async def _expire_presence(self) -> None:
        expired = await self._hub.queue.query(due.expired_connections, self._hub.process)
        self._ask_all({room: commands.Detach(connections) for room, connections in expired.items()})

    async def _sign_out_idle_pupils(self) -> None:
        pupils = [socket for socket in self._sockets() if socket.is_pupil]
        if pupils:
            idle = await self._hub.queue.query(idle_pupil_sessions, {socket.session_key for socket in pupils})
            for socket in pupils:
                if socket.session_key in idle:
                    self._hub.spawn(self._hub.admit(socket))  # which refuses it

    async def _free_memory(self) -> None:
        cache.keep_only(self._hub.rooms)

    def _ask_all(self, asked: dict[str, commands.Command]) -> None:
        """Without waiting, so that a room which is locked holds up no other's next tick."""
        for room, command in asked.items():
            if (room, type(command)) not in self._under_way:
                self._under_way.add((room, type(command)))
                self._hub.spawn(self._ask(room, command))

    async def _ask(self, room: str, command: commands.Command) -> None:
        try:
            await self._hub.queue.execute(room, command)
        except Unavailable:
            pass  # which has been logged
        except Exception:
            logger.exception("Room %s: a sweep failed", room)
        finally:
            self._under_way.discard((room, type(command)))

    def _sockets(self) -> list[Socket]:
        return [socket for sockets in self._hub.rooms.values() for socket in sockets]


async def _repeat(step: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        try:
            await step()
        except Unavailable:
            pass  # which has been logged
        except Exception:
            logger.exception("A sweep failed")
        await asyncio.sleep(seconds)
