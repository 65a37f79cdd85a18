from collections.abc import Awaitable, Callable
from typing import Any
from uuid import uuid4

from autobahn.exception import Disconnected
from django.utils import timezone

from games.live.clients.caller import Caller
from games.live.clients.ordering import ChangeOrder
from games.play.output.changes import Change
from games.play.output.views import state_for
from games.play.state import Room
from games.protocol import outgoing
from games.reasons import Reason
from games.refusals import REFUSALS

# Daphne can send only 1000 and 3000-4999.
CLOSE_CODES: dict[str, int] = {
    Reason.SIGNED_OUT: 4401,
    Reason.REMOVED: 4403,
    Reason.PRIVATE_ROOM: 4403,
    Reason.ROOM_LOCKED: 4403,
    Reason.MEMBERS_ONLY: 4403,
    Reason.NOT_FOR_PUPILS: 4403,
    Reason.OTHER_TEAM: 4403,
    Reason.NO_SUCH_ROOM: 4404,
    Reason.UNAVAILABLE: 4503,
}
TOO_MUCH = 4429


class Socket:
    """The sending side of one open connection to a room."""

    def __init__(self, caller: Caller, send: Callable[[dict[str, Any]], Awaitable[None]]) -> None:
        self.id = uuid4()
        self.room, self.session_key, self.on_screen, self.browser, self.device = caller
        self.player_id: int | None = None
        self.is_pupil = False
        self.order = ChangeOrder()
        self.admitted = False
        self.closed = False
        self._answered = -1  # the version of its latest row, which may have gone ahead of the others
        self._send = send

    @property
    def newest(self) -> int:
        """The highest version that it has been sent."""
        return max(self.order.version, self._answered)

    @property
    def viewer(self) -> int | None:
        """Whose colours it may be sent."""
        return None if self.on_screen else self.player_id

    def send(self, text: str) -> Awaitable[None]:
        return self._write({"type": "websocket.send", "text": text})

    async def send_state(self, room: Room) -> bool:
        """Unless it is older than something that was sent before: a socket never goes back in time."""
        if room.version < self.newest:
            return False
        following = self.order.restart(room.version)
        await self.send(outgoing.encode(state_for(room, self.player_id, timezone.now(), on_screen=self.on_screen)))
        await self._send_all(following)
        return True

    async def send_change(self, change: Change) -> None:
        if change.sender == self.id:  # a guess is answered at once, whatever else is missing
            assert change.version
            self._answered = max(self._answered, change.version)
            await self.send(change.text_for(self.viewer))
            change = Change(change.room, change.version)
        await self._send_all(self.order.offer(change))

    async def refuse(self, code: str, detail: str = "") -> None:
        message = f"{REFUSALS[code]} ({detail})" if detail else str(REFUSALS[code])
        await self.send(outgoing.encode(outgoing.Error(code, message)))

    async def turn_away(self, code: str) -> None:
        """Say why, then close. Daphne drops a close frame's reason."""
        await self.refuse(code)
        await self._write({"type": "websocket.close", "code": CLOSE_CODES.get(code, TOO_MUCH)})
        self.closed = True

    async def _send_all(self, changes: list[Change]) -> None:
        for change in changes:
            if text := change.text_for(self.viewer):
                await self.send(text)

    async def _write(self, event: dict[str, Any]) -> None:
        if self.closed:
            return
        try:
            await self._send(event)
        except Disconnected:  # mid-way through closing; the room's other sockets still need their turn
            self.closed = True
