"""What must be settled before Django gives a request a thread."""

import asyncio
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponseBadRequest

# Each holds a thread and a database connection while it waits for its hash.
PASSWORD_FORMS_AT_ONCE = 6
PASSWORD_PATHS = ("/accounts/", "/admin/login/")


class AdmissionMiddleware:
    def __init__(self, django: Any) -> None:
        self.django = django
        self._password_forms = asyncio.Semaphore(PASSWORD_FORMS_AT_ONCE)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if not _is_readable(scope):
            await self.django.send_response(HttpResponseBadRequest("The request's headers cannot be read.\n"), send)
        elif scope["method"] == "POST" and scope["path"].startswith(PASSWORD_PATHS):
            async with self._password_forms:
                await self.django(scope, receive, send)
        else:
            await self.django(scope, receive, send)


def _is_readable(scope: dict[str, Any]) -> bool:
    """Django parses Content-Type outside its own error handling."""
    try:
        ASGIRequest(scope, None)  # type: ignore[arg-type]
    except (LookupError, ValueError):
        return False
    return True
