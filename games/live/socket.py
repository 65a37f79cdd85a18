from collections.abc import Awaitable, Callable
from typing import Any
from uuid import uuid4

from autobahn.exception import Disconnected
from django.utils import timezone

from games.live.feed import Feed
from games.protocol import outgoing
from games.queries.snapshot import Snapshot
from games.queries.visibility import state_for
from games.refusals import REFUSALS
from games.services.edit import Change

# Daphne can send only 1000 and 3000-4999.
CLOSE_CODES = {"signed_out": 4401, "removed": 4403, "private_room": 4403, "no_such_room": 4404, "unavailable": 4503}
TOO_MUCH = 4429


class Socket:
    """The sending side of one open connection to a room."""

    def __init__(self, room: str, session_key: str, send: Callable[[dict[str, Any]], Awaitable[None]]) -> None:
        self.id = uuid4()
        self.room = room
        self.session_key = session_key
        self.player_id: int | None = None
        self.feed = Feed()
        self.admitted = False
        self.closed = False
        self._send = send

    async def send(self, *texts: str | None) -> None:
        for text in texts:
            if text:
                await self._write({"type": "websocket.send", "text": text})

    async def send_state(self, snapshot: Snapshot) -> None:
        state = outgoing.encode(state_for(snapshot, self.player_id, timezone.now()))
        following = self.feed.restart(snapshot.room.version)
        await self.send(state, *(change.text_for(self.player_id) for change in following))

    async def send_change(self, change: Change) -> None:
        await self.send(*(ready.text_for(self.player_id) for ready in self.feed.offer(change)))

    async def acknowledge(self, change: Change) -> None:
        """Answer a guess at once, whatever else is missing."""
        await self.send(change.text_for(self.player_id))
        await self.send_change(Change(change.room, change.version, text=""))

    async def refuse(self, code: str, detail: str = "") -> None:
        message = f"{REFUSALS[code]} ({detail})" if detail else str(REFUSALS[code])
        await self.send(outgoing.encode(outgoing.Error(code, message)))

    async def turn_away(self, code: str) -> None:
        """Say why, then close. Daphne drops a close frame's reason."""
        await self.refuse(code)
        await self._write({"type": "websocket.close", "code": CLOSE_CODES.get(code, TOO_MUCH)})
        self.closed = True

    async def _write(self, event: dict[str, Any]) -> None:
        if self.closed:
            return
        try:
            await self._send(event)
        except Disconnected:  # mid-way through closing; the room's other sockets still need their turn
            self.closed = True
