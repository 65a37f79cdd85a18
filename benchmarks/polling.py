"""Players without sockets, who poll as the page does."""

import asyncio
from collections import deque

import httpx
import msgspec

from benchmarks.crowd import Crowd, Player

PAUSE_SECONDS = 0.1


class PollingPlayer(Player):
    async def connect(self):
        headers = {"Origin": self.server.url, "Cookie": self.cookie}
        self.http = httpx.AsyncClient(base_url=self.server.url, headers=headers, timeout=60, trust_env=False)
        self.cursor, self.unsent, self.waiting = "", deque(), None
        self.reader = asyncio.create_task(self._keep_polling())
        await self.until(lambda: self.state)

    async def send(self, kind, **fields):
        self.unsent.append(msgspec.json.encode({"type": kind, **fields}))
        if self.waiting:
            self.waiting.cancel()

    async def leave(self):
        self.reader.cancel()
        self.request.cancel()
        await self._post(close="")
        await self.http.aclose()

    async def _keep_polling(self):
        while True:
            body = self.unsent.popleft() if self.unsent else b""
            self.request = request = asyncio.create_task(self._post(body))
            self.waiting = None if body else request
            await asyncio.wait([request])
            if request.cancelled():
                continue
            answer = request.result().json()
            self.cursor = answer["cursor"]
            for message in answer["messages"]:
                self._read(msgspec.json.encode(message))
            if not self.unsent:
                await asyncio.sleep(PAUSE_SECONDS)

    def _post(self, body=b"", **query):
        return self.http.post(f"/poll/r/{self.code}/", params={"cursor": self.cursor, **query}, content=body)


class PollingCrowd(Crowd):
    player_class = PollingPlayer
