"""Players who come back after a restart as the page does: they poll while no socket gets through."""

import asyncio
from contextlib import suppress

import msgspec

from benchmarks.crowd import Crowd, Player

BEFORE_POLLING_SECONDS = 2.5


class ReturningPlayer(Player):
    async def come_back(self):
        """Ends with the first state, by either way. `returning` ends once it has a socket again."""
        self.state, self.returning = None, asyncio.create_task(self._keep_trying())
        await self.until(lambda: self.state)

    async def _keep_trying(self):
        for failures in range(60):
            trial = asyncio.create_task(self.try_socket())
            await asyncio.wait([trial], timeout=BEFORE_POLLING_SECONDS)
            if trial.done() and trial.result():
                return
            sockets, polls = asyncio.create_task(self._more_sockets(trial)), asyncio.create_task(self._keep_polling())
            done, _ = await asyncio.wait([sockets, polls], return_when=asyncio.FIRST_COMPLETED)
            for task in (trial, sockets, polls):
                task.cancel()
            if sockets in done:
                return
            await asyncio.sleep(min(8, 0.25 * 2**failures) * self.crowd.rng.uniform(0.5, 1))
        raise SystemExit("A player could not come back.")

    async def _more_sockets(self, trial):
        wait = BEFORE_POLLING_SECONDS
        while not await trial:
            await asyncio.sleep(wait)
            trial, wait = self.try_socket(), min(30, 2 * wait)

    async def _keep_polling(self):
        """Until one fails. Plain streams, since thousands of HTTP clients would outweigh the server."""
        cursor = ""
        with suppress(OSError, TimeoutError, msgspec.DecodeError):
            while True:
                async with asyncio.timeout(30 if cursor else 15):
                    answer = await self._poll(cursor)
                if answer["close"]:
                    return
                cursor = answer["cursor"]
                for message in answer["messages"]:
                    self.state = message if message["type"] == "state" else self.state
                self.heard.set()
                await asyncio.sleep(0.1)

    async def _poll(self, cursor):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.server.port)
        try:
            headers = f"Host: 127.0.0.1:{self.server.port}\r\nOrigin: {self.server.url}\r\nCookie: {self.cookie}"
            writer.write(
                f"POST /poll/r/{self.code}/?cursor={cursor} HTTP/1.0\r\n{headers}\r\nContent-Length: 0\r\n\r\n".encode()
            )
            return msgspec.json.decode((await reader.read()).partition(b"\r\n\r\n")[2])
        finally:
            writer.close()


class ReturningCrowd(Crowd):
    player_class = ReturningPlayer
