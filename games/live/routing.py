from typing import Any

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import re_path

from games.live.consumer import RoomConsumer
from games.live.origin import SameOriginMiddleware, deny

_routes: list[Any] = [
    re_path(r"^ws/r/(?P<code>[^/]+)/$", RoomConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", deny),
]

sockets = SameOriginMiddleware(CookieMiddleware(URLRouter(_routes)))
