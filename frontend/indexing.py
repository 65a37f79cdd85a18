"""Search engines may list the home page, the rules and the leaderboards, and nothing else."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLResolver, get_resolver
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.http import require_safe

from frontend.visitor.session_upkeep import same_for_everyone

INDEXED = ("home", "rules", "leaderboards", "leaderboard")
_NEEDED_TO_DRAW_THEM = ("script_translations", "manifest", "robots")


def may_be_indexed(request: HttpRequest) -> bool:
    return request.resolver_match is not None and request.resolver_match.view_name in INDEXED


class NoIndexMiddleware(MiddlewareMixin):
    """Downloads and the admin's pages have no place for the tag that base.html has."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not may_be_indexed(request):
            response["X-Robots-Tag"] = "noindex"
        return response


@same_for_everyone
@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """By folder, since not every crawler knows the `$` that would allow the home page alone."""
    lines = ["User-agent: *", *(f"Disallow: /{folder}" for folder in sorted(set(_closed(get_resolver().url_patterns))))]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain; charset=utf-8")


def _closed(routes: list[Any]) -> Iterator[str]:
    for route in routes:
        if isinstance(route, URLResolver) and not str(route.pattern):
            yield from _closed(route.url_patterns)
        elif getattr(route, "name", None) not in (*INDEXED, *_NEEDED_TO_DRAW_THEM):
            folder, slash, _ = str(route.pattern).partition("/")
            yield folder + slash
