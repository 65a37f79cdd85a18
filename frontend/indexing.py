"""Search engines may list the home page, the rules and the leaderboards, and nothing else."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.http import require_safe

from frontend.visitor.session_upkeep import same_for_everyone

INDEXED = ("home", "rules", "leaderboards", "leaderboard")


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
    """Nothing is closed, since a crawler that may not fetch a page never sees its `noindex`, and lists its address."""
    return HttpResponse("User-agent: *\nDisallow:\n", content_type="text/plain; charset=utf-8")
