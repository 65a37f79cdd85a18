from typing import Any
from urllib.parse import urlsplit

from channels.middleware import BaseMiddleware
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from games.live.transports.responses import respond


class SameOriginMiddleware(BaseMiddleware):
    """Refuses sockets and polls from another site's page. Channels' own validator ignores the port."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
        allowed = _is_own_origin(headers.get(b"origin", ""), headers.get(b"host", ""))
        application: Any = self.inner if allowed else deny
        return await application(scope, receive, send)


async def deny(scope: Any, receive: Any, send: Any) -> Any:
    if scope["type"] == "http":
        await respond(send, 403, {"error": "The Origin header must be this site's own address."})
    else:
        await receive()
        await send({"type": "websocket.close"})


def _is_own_origin(origin: str, host: str) -> bool:
    if settings.PUBLIC_URL and origin == settings.PUBLIC_URL:
        return True
    if settings.PUBLIC_URL and host == urlsplit(settings.PUBLIC_URL).netloc:
        return False  # the public name, under another scheme
    return origin == f"http://{host}" and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
