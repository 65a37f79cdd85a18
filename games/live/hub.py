"""This process's sockets, by room, and the delivery of changes to them."""

import asyncio
import contextvars
import logging
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any
from uuid import uuid4

from games.live.clients.socket import Socket
from games.live.command_queue import CommandQueue, Unavailable
from games.live.relay import Relay
from games.play import commands
from games.play.output.changes import Change
from games.play.state import PlayerKind, Room
from games.reasons import Reason
from games.rules import Refused
from games.store.transactions import News

logger = logging.getLogger(__name__)


class Hub:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.process = uuid4()
        self.queue = CommandQueue()
        self.rooms: dict[str, set[Socket]] = {}
        self.relay = Relay(self.process, self.rooms)
        self._tasks: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # A fresh context, so that the task is not tied to the request that caused it.
        task = self.loop.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._forget)

    def tell(self, room: str, command: commands.Command) -> None:
        """Ask without waiting for the outcome."""

        async def ask() -> None:
            with suppress(Refused):  # the room has been deleted
                await self.queue.execute(room, command)

        self.spawn(ask())

    async def admit(self, socket: Socket) -> None:
        """Connecting, reconnecting and being checked again are this one path."""
        if socket.closed:
            return
        # Listed before the room is read, so that no change falls between the two.
        if socket.room not in self.rooms:
            self.relay.note_rooms_changed()
        self.rooms.setdefault(socket.room, set()).add(socket)
        attach = commands.Attach(
            socket.id, self.process, socket.session_key, socket.player_id, socket.browser, socket.device
        )
        try:
            room = (await self.queue.execute(socket.room, attach)).room
            if connection := room.connections.get(socket.id):
                socket.player_id, seat = connection.player, room.seat_of(connection.player)
                socket.is_pupil = seat is not None and seat.player.kind == PlayerKind.PUPIL
            socket.admitted = True
            await self.show(socket, room)
        except Refused as refusal:
            await socket.turn_away(refusal.code)
        except Unavailable:
            await socket.turn_away(Reason.UNAVAILABLE)

    def release(self, socket: Socket) -> None:
        socket.closed = True
        sockets = self.rooms.get(socket.room, set())
        sockets.discard(socket)
        if not sockets:
            self.rooms.pop(socket.room, None)
            self.relay.note_rooms_changed()
        if socket.admitted:
            self.tell(socket.room, commands.Detach([socket.id]))

    async def show(self, socket: Socket, room: Room) -> None:
        """Send a state, from a newer reading of the room if this one has been overtaken."""
        while socket.id in room.connections:
            if await socket.send_state(room) and socket.order.needed <= socket.order.version:
                return
            heard_of = max(socket.newest, socket.order.needed)
            room = (await self.queue.execute(socket.room, commands.Read())).room
            if room.version < heard_of:  # the database has been put back, so the client must start afresh
                await socket.turn_away(Reason.UNAVAILABLE)
                return
        await self.admit(socket)  # its session may have ended

    def announce(self, news: list[News]) -> None:
        """Hears of each commit, in any thread."""
        self.loop.call_soon_threadsafe(lambda: self.spawn(self._announce(news)))

    async def hear(self, changes: list[Change]) -> None:
        """From another process."""
        await self._deliver(changes)
        for room in {change.room for change in changes if change.whole and change.room in self.rooms}:
            self.spawn(self.refresh(room))

    async def refresh(self, code: str) -> None:
        await self._catch_up((await self.queue.execute(code, commands.Read())).room)

    async def send_out(self, room: Room, changes: list[Change]) -> None:
        self.relay.publish(room, changes)
        await self._deliver(changes)

    async def _announce(self, news: list[News]) -> None:
        for room, changes in news:
            try:
                await self.send_out(room, changes)
                if any(change.whole for change in changes):
                    await self._catch_up(room)
            except Exception:
                logger.exception("Room %s: a delivery failed", room.code)  # and the other rooms go on

    async def _deliver(self, changes: list[Change]) -> None:
        for change in changes:
            for socket in list(self.rooms.get(change.room, ())):
                await socket.send_change(change)

    async def _catch_up(self, room: Room) -> None:
        """Send a state to each of the room's sockets that is behind. Nothing here waits, so no other room does."""
        for socket in list(self.rooms.get(room.code, ())):
            behind = socket.admitted and socket.order.version < room.version
            if behind and not (socket.id in room.connections and await socket.send_state(room)):
                self.spawn(self.show(socket, room))

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        # The sweeper catches up once the database is back.
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, Unavailable):
            logger.error("A background task failed", exc_info=error)
