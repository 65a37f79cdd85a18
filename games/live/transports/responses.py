"""JSON over HTTP, for what is answered outside Django's handler."""

from typing import Any

import msgspec

_HEADERS = [(b"content-type", b"application/json"), (b"cache-control", b"no-store")]


async def respond(send: Any, status: int, content: object) -> None:
    body = msgspec.json.encode(content)
    headers = [*_HEADERS, (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
