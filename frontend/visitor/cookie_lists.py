"""Short lists that a browser keeps for the server, in signed cookies. They outlast a log-out, unlike the session."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse


class CookieList(NamedTuple):
    cookie: str
    length: int
    days: int

    def read(self, request: HttpRequest) -> list[str]:
        return (request.get_signed_cookie(self.cookie, "") or "").split()

    def add(self, request: HttpRequest, response: HttpResponse, item: str) -> None:
        if item in (items := self.read(request)):
            return
        response.set_signed_cookie(
            self.cookie,
            " ".join([*items, item][-self.length :]),
            max_age=self.days * 24 * 3600,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


DAILY_ATTEMPTS = CookieList("daily_attempts", length=24, days=3)
CLASSES_ENTERED = CookieList("classes", length=20, days=365)
REPLAYS_OPENED = CookieList("replays", length=30, days=30)
