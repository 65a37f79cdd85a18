import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from frontend.views.errors import unavailable

logger = logging.getLogger(__name__)


class Utf8Middleware(MiddlewareMixin):
    """Ignores a charset that a request names. Some, such as UTF-7, can spell lone surrogates."""

    def process_request(self, request: HttpRequest) -> None:
        request.encoding = "utf-8"


class DatabaseOutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, OperationalError | InterfaceError):
            return None
        logger.warning("The database is unavailable (%s)", str(exception).partition("\n")[0])
        return unavailable()
