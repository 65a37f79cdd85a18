"""A room over plain HTTP. It bypasses Django's handler, in which a request that waits would hold a thread."""

import asyncio
from functools import partial
from typing import Any
from urllib.parse import parse_qsl
from uuid import uuid4

import msgspec
from django.core import signing

from games.live.clients.caller import Caller
from games.live.runtime import running_hub
from games.live.transports.poll_session import Cursor, PollSession
from games.live.transports.responses import respond

_SALT = "poll"


class Polls:
    def __init__(self) -> None:
        self._sessions: dict[tuple[Caller, str], PollSession] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] != "POST":
            return await respond(send, 405, {"error": "A poll is a POST."})
        query = dict(parse_qsl(scope["query_string"].decode("latin-1"), keep_blank_values=True))
        try:
            cursor = _read_cursor(query.get("cursor", ""))
        except signing.BadSignature:
            return await respond(send, 400, {"error": "This server did not give that cursor. Begin without one."})
        key, message = (Caller.of(scope), cursor.client), await _read_body(receive)
        if "close" in query:
            if session := self._sessions.get(key):
                session.end()
            return await respond(send, 200, {"messages": [], "close": 1000})
        if key not in self._sessions:
            self._sessions[key] = PollSession(running_hub(), key[0], cursor, partial(self._sessions.pop, key))

        exchange = asyncio.create_task(self._sessions[key].exchange(cursor, message))
        hanging_up = asyncio.create_task(receive())
        await asyncio.wait([exchange, hanging_up], return_when=asyncio.FIRST_COMPLETED)
        hanging_up.cancel()
        if exchange.cancel():
            return None
        cursor, messages, close = exchange.result()
        signed = signing.Signer(salt=_SALT).sign_object(cursor)
        return await respond(
            send, 200, {"cursor": signed, "messages": list(map(msgspec.Raw, messages)), "close": close}
        )


def _read_cursor(signed: str) -> Cursor:
    if not signed:
        return Cursor(client=uuid4().hex, answer="", version=-1, player_id=None)
    return Cursor(*signing.Signer(salt=_SALT).unsign_object(signed))


async def _read_body(receive: Any) -> str:
    """Daphne has already bounded it, and has it whole."""
    parts = [await receive()]
    while parts[-1].get("more_body"):
        parts.append(await receive())
    return b"".join(part.get("body", b"") for part in parts).decode(errors="replace")
