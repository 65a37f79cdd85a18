"""Carries changes between server processes, through the channel layer.

It promises nothing: players' answers never wait for it, and the sweeper repairs what it loses.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from uuid import UUID

import msgspec
from channels.layers import InMemoryChannelLayer, get_channel_layer

from games.play.output.changes import Change

logger = logging.getLogger(__name__)

GROUP = "rooms"
PUBLISH_SECONDS = 1
GATHER_SECONDS = 0.02  # a busy process sends many changes in one message
HEARTBEAT_SECONDS = 2
DEAF_AFTER_SECONDS = 6
OUTBOX_SIZE = 10_000


class Relay:
    def __init__(self, process: UUID) -> None:
        layer = get_channel_layer()
        assert layer
        self._layer = layer
        self._sender = process.hex
        self._outbox: deque[Change] = deque(maxlen=OUTBOX_SIZE)
        self._waiting = asyncio.Event()
        self._hearing = True
        self.is_needed = not isinstance(layer, InMemoryChannelLayer)  # which no other process can hear

    def publish(self, changes: list[Change]) -> None:
        if self.is_needed:
            self._outbox.extend(changes)
            self._waiting.set()

    async def keep_publishing(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await self._waiting.wait()
            self._waiting.clear()
            changes = msgspec.json.encode(list(self._outbox)).decode()
            self._outbox.clear()
            with suppress(Exception):  # the listener misses its echo, and reports it
                async with asyncio.timeout(PUBLISH_SECONDS):
                    await self._layer.group_send(GROUP, {"type": "changes", "from": self._sender, "changes": changes})
            await asyncio.sleep(GATHER_SECONDS)

    async def keep_listening(self, deliver: Callable[[list[Change]], Awaitable[None]]) -> None:
        """A process hears its own heartbeat, so silence means that its subscription is gone."""
        while True:
            try:
                await self._listen(deliver)
            except Exception as error:
                if self._hearing:
                    logger.warning("Lost the channel layer (%r). Rooms now catch up from the database.", error)
                self._hearing = False
            with suppress(Exception):
                async with asyncio.timeout(PUBLISH_SECONDS):
                    await self._layer.flush()  # drops this process's connections, and nothing in Redis
            await asyncio.sleep(PUBLISH_SECONDS)

    async def _listen(self, deliver: Callable[[list[Change]], Awaitable[None]]) -> None:
        async with asyncio.timeout(DEAF_AFTER_SECONDS):
            channel = await self._layer.new_channel()
            await self._layer.group_add(GROUP, channel)
        while True:
            async with asyncio.timeout(DEAF_AFTER_SECONDS):
                message = await self._layer.receive(channel)
            if not self._hearing:
                logger.warning("The channel layer is back.")
                self._hearing = True
            if message["from"] != self._sender:
                await deliver(msgspec.json.decode(message["changes"], type=list[Change]))
