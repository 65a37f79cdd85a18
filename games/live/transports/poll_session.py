"""A connection for a client without sockets. It lasts between their requests, and keeps what they have yet to fetch."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple
from uuid import uuid4

from games import limits
from games.live.clients.caller import Caller
from games.live.clients.receiver import Receiver
from games.live.clients.socket import Socket
from games.live.command_queue import Unavailable
from games.live.hub import Hub
from games.play import commands
from games.reasons import Reason
from games.rules import Refused

ANSWER_SECONDS = 1  # for a message's outcome to be delivered, once it is committed


class Cursor(NamedTuple):
    """How far a client has come. It holds all that another process needs to carry on."""

    client: str
    answer: str  # different for each
    version: int
    player_id: int | None


class Answer(NamedTuple):
    cursor: Cursor
    messages: list[str]
    close: int | None


class PollSession:
    def __init__(self, hub: Hub, caller: Caller, cursor: Cursor, forget: Callable[[], object]) -> None:
        self._hub, self._client, self._forget = hub, cursor.client, forget
        self._socket = Socket(caller, self._keep)
        self._socket.player_id = cursor.player_id  # so that a logout is noticed
        self._receiver = Receiver(hub, self._socket)
        self._kept: list[str] = []
        self._kept_size = 0
        self._close_code: int | None = None
        self._last_answer = ""
        self._wanted = asyncio.Event()
        self._is_admitted = self._has_ended = False
        self._turn = asyncio.Lock()
        self._requests = 0
        self._expiry: asyncio.TimerHandle | None = None

    async def exchange(self, cursor: Cursor, message: str) -> Answer:
        """Hear the message, if there is one, and wait for something to tell."""
        self._requests += 1
        if self._expiry:
            self._expiry.cancel()
        self._wanted.set()  # an earlier request that still waits has been given up
        try:
            async with self._turn:
                await self._catch_up(cursor)
                if message:
                    await self._receiver.receive(message)
                    if self._receiver.under_way:
                        await asyncio.wait([self._receiver.under_way])
                await self._wait(ANSWER_SECONDS if message else limits.POLL_SECONDS)
                return self._answer()
        finally:
            self._requests -= 1
            if not self._requests:
                self._expiry = self._hub.loop.call_later(limits.SECONDS_BETWEEN_POLLS, self.end)

    def end(self) -> None:
        if not self._has_ended:
            self._has_ended = True
            self._forget()
            self._hub.release(self._socket)
            self._wanted.set()

    async def _catch_up(self, cursor: Cursor) -> None:
        if not self._is_admitted:
            await self._hub.admit(self._socket)
            self._is_admitted = True
        if cursor.answer == self._last_answer or self._socket.closed:
            return
        # The last answer was lost, or came from another process. What is kept may not follow from it.
        self._take_kept()
        if cursor.version != self._socket.order.version:
            try:
                outcome = await self._hub.queue.execute(self._socket.room, commands.Read())
                await self._hub.show(self._socket, outcome.room)
            except Refused as refusal:
                await self._socket.turn_away(refusal.code)
            except Unavailable:
                await self._socket.turn_away(Reason.UNAVAILABLE)

    async def _wait(self, seconds: float) -> None:
        if self._kept or self._socket.closed or self._requests > 1:
            return
        self._wanted.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._wanted.wait()

    def _answer(self) -> Answer:
        self._last_answer = uuid4().hex
        cursor = Cursor(self._client, self._last_answer, self._socket.order.version, self._socket.player_id)
        if self._close_code:
            self.end()
        return Answer(cursor, self._take_kept(), self._close_code)

    def _take_kept(self) -> list[str]:
        kept, self._kept, self._kept_size = self._kept, [], 0
        return kept

    async def _keep(self, event: dict[str, Any]) -> None:
        self._wanted.set()
        if event["type"] == "websocket.close":
            self._close_code = event["code"]
            return
        self._kept.append(event["text"])
        self._kept_size += len(event["text"])
        if self._kept_size > limits.UNREAD_BYTES:
            self.end()
