from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext
from django.db import connections


class RequestThreadMiddleware:
    """Gives each request its thread, and closes that thread's database connection however the request ends.

    Django closes it on `request_finished`, which never comes if Daphne cancels the request or a download fails.
    """

    def __init__(self, django: Any) -> None:
        self.django = django

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        thread = ThreadPoolExecutor(1, "request")
        try:
            async with ThreadSensitiveContext(executor=thread):
                await self.django(scope, receive, send)
        finally:
            # Queued behind whatever the thread is still doing. Nothing is awaited, so nothing can cancel it.
            thread.submit(connections.close_all)
            thread.shutdown(wait=False)
