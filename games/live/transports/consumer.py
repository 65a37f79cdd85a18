"""A room's WebSocket."""

from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from games.live.clients.caller import Caller
from games.live.clients.receiver import Receiver
from games.live.clients.socket import Socket
from games.live.runtime import running_hub


class RoomConsumer(AsyncWebsocketConsumer):
    """It has no channel of its own: the process joins a room's group once, for all its sockets there."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send, self.hub = scope, send, running_hub()
        self.socket = Socket(Caller.of(scope), send)
        self.receiver = Receiver(self.hub, self.socket)
        try:
            # Channels' own loop makes a task, and a trip to its shared database thread, for every message.
            # This one carries half as many rows again.
            while (event := await receive())["type"] != "websocket.disconnect":
                await getattr(self, get_handler_name(event))(event)
        finally:
            self.hub.release(self.socket)

    async def websocket_connect(self, message: object) -> None:
        await self.accept()
        await self.hub.admit(self.socket)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.receiver.receive(text_data)
