"""Carries changes between server processes, through the channel layer.

It promises nothing: players' answers never wait for it, and the sweeper repairs what it loses.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from uuid import UUID

import msgspec
from channels.layers import get_channel_layer

from games.services.edit import Change

logger = logging.getLogger(__name__)

GROUP = "rooms"
TIMEOUT_SECONDS = 1
OUTBOX_SIZE = 10_000


class Relay:
    def __init__(self, process: UUID) -> None:
        layer = get_channel_layer()
        assert layer
        self._layer = layer
        self._sender = process.hex
        self._outbox: deque[Change] = deque(maxlen=OUTBOX_SIZE)
        self._waiting = asyncio.Event()

    def publish(self, changes: list[Change]) -> None:
        self._outbox.extend(changes)
        self._waiting.set()

    async def keep_publishing(self) -> None:
        working = True
        while await self._waiting.wait():
            self._waiting.clear()
            changes = msgspec.json.encode(list(self._outbox)).decode()
            self._outbox.clear()
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    await self._layer.group_send(GROUP, {"type": "changes", "from": self._sender, "changes": changes})
                working = True
            except Exception as error:
                if working:
                    logger.warning("The channel layer is not taking messages (%s)", type(error).__name__)
                working = False

    async def keep_listening(self, deliver: Callable[[list[Change]], Awaitable[None]]) -> None:
        channel = await self._subscribe()
        while True:
            message = await self._layer.receive(channel)
            if message["from"] != self._sender:
                await deliver(msgspec.json.decode(message["changes"], type=list[Change]))

    async def _subscribe(self) -> str:
        while True:
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    channel: str = await self._layer.new_channel()
                    await self._layer.group_add(GROUP, channel)
                    return channel
            except Exception as error:
                logger.warning("The channel layer cannot be joined (%s)", type(error).__name__)
                await asyncio.sleep(TIMEOUT_SECONDS)
