"""`/metrics`. It goes round Django, which would refuse the name or address by which each replica is scraped."""

import asyncio
from contextlib import suppress
from hmac import compare_digest
from typing import Any

from django.conf import settings
from prometheus_client import make_asgi_app

from games import metrics, workers
from games.live.command_queue import Unavailable
from games.live.runtime import running_hub
from games.services import scoring
from games.store import due

BACKLOG_SECONDS = 2


class MetricsMiddleware:
    def __init__(self, pages: Any) -> None:
        self.pages = pages
        self._exposition = make_asgi_app(metrics.registry)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["path"] != "/metrics":
            await self.pages(scope, receive, send)
        elif not settings.METRICS_TOKEN:
            await _refuse(send, 404, b"Set CODEBREAKER_METRICS_TOKEN to turn this on.\n")
        elif not _has_token(scope):
            await _refuse(send, 401, b"Send CODEBREAKER_METRICS_TOKEN as a bearer token.\n")
        else:
            await _read_gauges()
            await self._exposition(scope, receive, send)


def _has_token(scope: dict[str, Any]) -> bool:
    scheme, _, token = dict(scope["headers"]).get(b"authorization", b"").partition(b" ")
    return scheme.lower() == b"bearer" and compare_digest(token.strip(), settings.METRICS_TOKEN.encode())


async def _read_gauges() -> None:
    hub = running_hub()
    metrics.sockets.set(sum(map(len, hub.rooms.values())))
    metrics.coach_queue.set(workers.queue_length())
    metrics.scoring_backlog.set(float("nan"))  # the other figures matter most when the database is down
    with suppress(Unavailable, TimeoutError):
        async with asyncio.timeout(BACKLOG_SECONDS):
            backlog = await hub.queue.query(lambda: scoring.backlog(due.share_of(hub.process)))
        metrics.scoring_backlog.set(backlog)


async def _refuse(send: Any, status: int, text: bytes) -> None:
    headers = [(b"content-type", b"text/plain"), *([(b"www-authenticate", b"Bearer")] if status == 401 else [])]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": text})
