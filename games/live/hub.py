"""This process's sockets, by room, and the delivery of changes to them."""

import asyncio
import contextvars
import logging
from collections.abc import Coroutine
from typing import Any
from uuid import uuid4

from games.live.database import Database
from games.live.relay import Relay
from games.live.socket import Socket
from games.queries.snapshot import Snapshot
from games.rules import Refused
from games.services import presence
from games.services.edit import Change

logger = logging.getLogger(__name__)


class Hub:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.process = uuid4()
        self.database = Database()
        self.relay = Relay(self.process)
        self.rooms: dict[str, set[Socket]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # A fresh context, so that the task is not tied to the request that caused it.
        task = self.loop.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._forget)

    async def admit(self, socket: Socket) -> None:
        """Connecting, reconnecting and being checked again are this one path."""
        # Listed before the snapshot is taken, so that no change falls between the two.
        self.rooms.setdefault(socket.room, set()).add(socket)
        try:
            attached = await self.database.run(
                socket.room,
                presence.attach,
                socket.room,
                socket.id,
                self.process,
                socket.session_key,
                known_as=socket.player_id,
            )
        except Refused as refusal:
            await socket.turn_away(refusal.code)
            return
        socket.player_id, socket.admitted = attached.player_id, True
        await socket.send_state(attached.snapshot)
        await self.announce(attached.changes)

    def release(self, socket: Socket) -> None:
        socket.closed = True
        sockets = self.rooms.get(socket.room, set())
        sockets.discard(socket)
        if not sockets:
            self.rooms.pop(socket.room, None)
        if socket.admitted:
            self.spawn(self._detach(socket))

    async def announce(self, changes: list[Change]) -> None:
        """Tell every process's sockets about committed changes."""
        if changes:
            self.relay.publish(changes)
            await self.deliver(changes)

    async def deliver(self, changes: list[Change]) -> None:
        for change in changes:
            for socket in list(self.rooms.get(change.room, ())):
                await socket.send_change(change)
        for room in {change.room for change in changes if change.text is None and change.room in self.rooms}:
            self.spawn(self.refresh(room))

    async def refresh(self, room: str) -> None:
        """Send a state to each of the room's sockets that is behind. One read serves them all."""
        sockets = [socket for socket in self.rooms.get(room, ()) if socket.admitted]
        snapshot = await self.database.run(room, presence.read_room, room)
        for socket in sockets:
            if socket.feed.version < snapshot.room.version or socket.id not in snapshot.connections:
                await self.catch_up(socket, snapshot)

    async def catch_up(self, socket: Socket, snapshot: Snapshot) -> None:
        if socket.id in snapshot.connections:
            await socket.send_state(snapshot)
        elif not socket.closed:
            await self.admit(socket)  # its session may have ended

    async def _detach(self, socket: Socket) -> None:
        await self.announce(await self.database.run(socket.room, presence.detach, socket.room, [socket.id]))

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        # A refusal here means that the database is away. The sweeper catches up once it is back.
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, Refused):
            logger.error("A background task failed", exc_info=error)
