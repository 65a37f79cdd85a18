"""The receiving side of a connection to a room, whether a socket or polls carry it."""

import asyncio
import logging
from collections.abc import Awaitable

from django.conf import settings

from games import limits
from games.live.clients.socket import Socket
from games.live.clients.token_bucket import TokenBucket
from games.live.command_queue import Unavailable
from games.live.hub import Hub
from games.play import commands
from games.play.output import drafts
from games.play.output.changes import Change
from games.protocol import incoming, outgoing
from games.reasons import Reason
from games.rules import Refused
from games.store import cache
from games.store.transactions import Outcome

logger = logging.getLogger(__name__)

PING_WAITS_SECONDS = 1
PONG = outgoing.encode(outgoing.Pong())

Answered = incoming.Draft | incoming.Sync | incoming.Command


class Receiver:
    def __init__(self, hub: Hub, socket: Socket) -> None:
        self.hub, self.socket = hub, socket
        self.messages = TokenBucket(limits.MESSAGES_PER_SECOND, limits.MESSAGE_BURST)
        self.excess = TokenBucket(limits.MESSAGES_PER_SECOND, limits.REFUSED_MESSAGES_BEFORE_CLOSING)
        self.reactions = TokenBucket(1 / limits.SECONDS_BETWEEN_REACTIONS, burst=3)
        self.under_way: asyncio.Future[None] | None = None

    async def receive(self, text: str | None) -> None:
        """Messages are answered in order, except that a ping waits only a moment for a database that hangs."""
        if self.socket.closed:
            return
        message = self._read(text)
        if self.under_way and not self.under_way.done():
            patience = PING_WAITS_SECONDS if isinstance(message, incoming.Ping) else None
            await asyncio.wait([self.under_way], timeout=patience)
        if isinstance(message, incoming.Guess):
            self.under_way = self._play(message)
        elif isinstance(message, incoming.Ping):
            await self.socket.send(PONG)
        elif isinstance(message, incoming.Malformed):
            await self.socket.refuse(message.code, message.detail)
        elif isinstance(message, Refused):
            await (self.socket.refuse if self.excess.take() else self.socket.turn_away)(message.code)
        else:
            self.under_way = asyncio.create_task(self._or_refuse(self._handle(message)))

    def _read(self, text: str | None) -> incoming.Message | Refused:
        if settings.RATE_LIMITS and not self.messages.take():
            return Refused(Reason.RATE_LIMITED)
        try:
            return incoming.parse(text)
        except incoming.Malformed as refusal:
            return refusal

    def _play(self, guess: incoming.Guess) -> asyncio.Future[None]:
        """A new row is announced with its batch, so only a refusal or a repeat needs a task to answer it."""
        answered: asyncio.Future[None] = self.hub.loop.create_future()

        async def answer(stored: asyncio.Future[Outcome]) -> None:
            await self._or_refuse(self._reply(stored))
            answered.set_result(None)

        def finish(stored: asyncio.Future[Outcome]) -> None:
            if stored.exception() or stored.result().answer:
                self.hub.spawn(answer(stored))
            else:
                answered.set_result(None)

        self._pass_to_the_room(guess).add_done_callback(finish)
        return answered

    async def _or_refuse(self, answering: Awaitable[None]) -> None:
        try:
            await answering
        except Refused as refusal:
            await self.socket.refuse(refusal.code)
        except Unavailable:
            await self.socket.refuse(Reason.UNAVAILABLE)
        except Exception:
            logger.exception("Room %s: a message failed", self.socket.room)
            await self.socket.refuse(Reason.SERVER_ERROR)

    async def _handle(self, message: Answered) -> None:
        socket, ask = self.socket, self.hub.queue.execute
        match message:
            case incoming.Sync():
                await self.hub.show(socket, (await ask(socket.room, commands.Read())).room)
            case incoming.Draft():
                await self._pass_on(message)
            case incoming.React() if settings.RATE_LIMITS and not self.reactions.take():
                raise Refused(Reason.RATE_LIMITED)
            case _:
                await self._reply(self._pass_to_the_room(message))

    def _pass_to_the_room(self, message: incoming.Guess | incoming.Command) -> asyncio.Future[Outcome]:
        socket = self.socket
        return self.hub.queue.execute(socket.room, commands.ClientMessage(socket.player_id, message, socket.id))

    async def _reply(self, stored: Awaitable[Outcome]) -> None:
        room, changes, answer = await stored
        if isinstance(answer, Change):
            await self.socket.send(answer.text_for(self.socket.viewer))
        elif not changes:  # with nothing left to do, as for a second "start", the state is the answer
            await self.hub.show(self.socket, room)

    async def _pass_on(self, draft: incoming.Draft) -> None:
        """A room that is a little out of date can only leave someone out, since nobody forgets a code."""
        socket = self.socket
        room = cache.held(socket.room)
        if room is None or room.version < socket.newest:
            room = (await self.hub.queue.execute(socket.room, commands.Read())).room
        change = drafts.pass_on(room, socket.player_id if socket.id in room.connections else None, draft)
        if not socket.on_screen:
            await socket.send(change.knowers_text)
        if change.knowers:
            await self.hub.send_out(room, [change])
