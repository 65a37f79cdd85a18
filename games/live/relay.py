"""Carries changes between server processes, through a group of the channel layer for each room.

It promises nothing: players' answers never wait for it, and the sweeper repairs what it loses.
"""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from uuid import UUID

import msgspec
from channels.layers import InMemoryChannelLayer, get_channel_layer

from games.play.output.changes import Change
from games.play.state import Room

logger = logging.getLogger(__name__)

PUBLISH_SECONDS = 1
GATHER_SECONDS = 0.02  # a busy room sends several changes in one message
HEARTBEAT_SECONDS = 2
DEAF_AFTER_SECONDS = 6
OUTBOX_SIZE = 10_000


class Relay:
    def __init__(self, process: UUID, rooms: Collection[str]) -> None:
        """`rooms` are those in which this process has a socket, as they change."""
        layer = get_channel_layer()
        assert layer
        self._layer, self._process, self._rooms = layer, process, rooms
        self._outbox: deque[Change] = deque(maxlen=OUTBOX_SIZE)
        self._has_changes, self._rooms_changed = asyncio.Event(), asyncio.Event()
        self._hearing = True
        self.is_needed = not isinstance(layer, InMemoryChannelLayer)  # which no other process can hear

    def publish(self, room: Room, changes: list[Change]) -> None:
        """Unless all the room's sockets are here. A whole state may be for one that it has just lost."""
        if self.is_needed and (
            any(change.whole for change in changes)
            or any(connection.process != self._process for connection in room.connections.values())
        ):
            self._outbox.extend(changes)
            self._has_changes.set()

    def note_rooms_changed(self) -> None:
        self._rooms_changed.set()

    async def keep_publishing(self) -> None:
        while await self._has_changes.wait():
            self._has_changes.clear()
            by_room = defaultdict(list)
            for change in self._outbox:
                by_room[change.room].append(change)
            self._outbox.clear()
            with suppress(Exception):  # the listener misses its heartbeat, and reports it
                for room, changes in by_room.items():
                    message = {"type": "changes", "from": self._process.hex, "changes": msgspec.json.encode(changes)}
                    async with asyncio.timeout(PUBLISH_SECONDS):
                        await self._layer.group_send(_group_of(room), message)
            await asyncio.sleep(GATHER_SECONDS)

    async def keep_listening(self, deliver: Callable[[list[Change]], Awaitable[None]]) -> None:
        """A process sends itself a heartbeat, so silence means that its subscriptions are gone."""
        while True:
            try:
                async with asyncio.timeout(DEAF_AFTER_SECONDS):
                    channel = await self._layer.new_channel()
                async with asyncio.TaskGroup() as tasks:
                    for work in (self._listen(channel, deliver), self._beat(channel), self._follow_rooms(channel)):
                        tasks.create_task(work)
            except Exception as error:
                if self._hearing:
                    cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
                    logger.warning("Lost the channel layer (%r). Rooms now catch up from the database.", cause)
                self._hearing = False
            with suppress(Exception):
                async with asyncio.timeout(PUBLISH_SECONDS):
                    await self._layer.flush()  # drops this process's connections, and nothing in Redis
            await asyncio.sleep(PUBLISH_SECONDS)

    async def _listen(self, channel: str, deliver: Callable[[list[Change]], Awaitable[None]]) -> None:
        while True:
            async with asyncio.timeout(DEAF_AFTER_SECONDS):
                message = await self._layer.receive(channel)
            if not self._hearing:
                logger.warning("The channel layer is back.")
                self._hearing = True
            if message["from"] != self._process.hex:
                await deliver(msgspec.json.decode(message["changes"], type=list[Change]))

    async def _beat(self, channel: str) -> None:
        while True:
            with suppress(Exception):
                async with asyncio.timeout(PUBLISH_SECONDS):
                    await self._layer.send(channel, {"type": "heartbeat", "from": self._process.hex})
            await asyncio.sleep(HEARTBEAT_SECONDS)

    async def _follow_rooms(self, channel: str) -> None:
        joined: set[str] = set()
        while True:
            self._rooms_changed.clear()
            wanted = set(self._rooms)
            for room in wanted - joined:
                await self._layer.group_add(_group_of(room), channel)
            for room in joined - wanted:
                await self._layer.group_discard(_group_of(room), channel)
            joined = wanted
            await self._rooms_changed.wait()


def _group_of(room: str) -> str:
    return f"room.{room}"
