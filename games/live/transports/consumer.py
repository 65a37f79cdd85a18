"""A room's WebSocket."""

from typing import Any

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
                if event["type"] == "websocket.receive":
                    await self.receiver.receive(event.get("text"))
                else:
                    await self.websocket_connect(event)
        finally:
            self.hub.release(self.socket)

    async def websocket_connect(self, message: object) -> None:
        await self.accept()
        await self.hub.admit(self.socket)
