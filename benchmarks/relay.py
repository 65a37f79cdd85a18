"""The baseline: a bare Channels relay on Daphne that stores nothing. `python -m benchmarks.relay PORT`.

It is spared the two costs that slow the tutorial's consumer, so that the comparison does not flatter the game.
"""

import sys

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import InMemoryChannelLayer
from django.conf import settings


class UnsweptLayer(InMemoryChannelLayer):
    def _clean_expired(self):
        pass


class Relay(AsyncWebsocketConsumer):
    async def dispatch(self, message):
        await getattr(self, get_handler_name(message))(message)

    async def connect(self):
        self.room = self.scope["path"].strip("/")
        await self.channel_layer.group_add(self.room, self.channel_name)
        await self.accept()

    async def receive(self, text_data):
        await self.channel_layer.group_send(self.room, {"type": "forward", "text": text_data})

    async def forward(self, event):
        await self.send(event["text"])


if __name__ == "__main__":
    import config.server.event_loop  # noqa: F401 - the same as the game's

    # isort: split
    from daphne.server import Server

    settings.configure(CHANNEL_LAYERS={"default": {"BACKEND": "__main__.UnsweptLayer"}})
    Server(Relay.as_asgi(), endpoints=[f"tcp:port={sys.argv[1]}:interface=127.0.0.1:backlog=2048"]).run()
