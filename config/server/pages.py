"""Django as this server runs it, and the static files in front of it."""

from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from servestatic import ServeStaticASGI


class PageHandler(ASGIHandler):
    """Every middleware and view here is synchronous, so a page goes to its thread once, and not at each layer."""

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def run_get_response(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)


def with_static_files(pages: Any) -> Any:
    files = ServeStaticASGI(
        pages,
        settings.STATIC_ROOT,
        settings.STATIC_URL,
        autorefresh=settings.DEBUG,
        max_age=settings.STATIC_MAX_AGE,
        add_headers_function=_forbid_sniffing,
    )
    if settings.DEBUG:  # what was added last is looked in first
        files.add_files(settings.FRONTEND / "static", settings.STATIC_URL)
    return files


def _forbid_sniffing(headers: Any, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
