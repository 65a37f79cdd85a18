from typing import Any

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import re_path

from games.live.transports.consumer import RoomConsumer
from games.live.transports.origin import SameOriginMiddleware, deny
from games.live.transports.polling import Polls

_routes: list[Any] = [
    re_path(r"^ws/r/(?P<code>[^/]+)/$", RoomConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", deny),
]

sockets = SameOriginMiddleware(CookieMiddleware(URLRouter(_routes)))


def polls_or(pages: Any) -> Any:
    polls: Any = SameOriginMiddleware(CookieMiddleware(Polls()))
    routes: list[Any] = [re_path(r"^poll/r/(?P<code>[^/]+)/$", polls), re_path("", pages)]
    return URLRouter(routes)
