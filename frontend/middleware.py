from collections.abc import Callable
from time import perf_counter

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.deprecation import MiddlewareMixin

from frontend.views import errors
from games import metrics
from games.rules import Refused


class TimingMiddleware:
    """Counts and times pages, by the name of their route."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        began = perf_counter()
        response = self.get_response(request)
        route = request.resolver_match.view_name if request.resolver_match else "unknown"
        metrics.page_seconds.labels(route).observe(perf_counter() - began)
        metrics.pages.labels(route, response.status_code).inc()
        return response


class CompressionMiddleware(GZipMiddleware):
    """Not of downloads: Django gzips each part of an asynchronous stream apart, and browsers read only the first."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        return response if response.streaming else super().process_response(request, response)


class StorableInputMiddleware(MiddlewareMixin):
    """Keeps text that no database can store from getting past the forms."""

    def process_request(self, request: HttpRequest) -> None:
        request.encoding = "utf-8"  # a charset such as UTF-7 can spell lone surrogates


class ProblemPagesMiddleware(MiddlewareMixin):
    """The designed pages that Django has no handler setting for."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refused):
            return errors.refused(request, exception)
        return errors.for_an_outage(exception)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == 405:
            response.content = errors.not_a_page().content
        return response
