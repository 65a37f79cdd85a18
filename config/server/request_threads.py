from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext
from django.db import close_old_connections, connections

MOST_IDLE_THREADS = 8


class RequestThreadMiddleware:
    """Gives each request a thread to itself, and tidies that thread's database connection however the request ends.

    Django does so on `request_finished`, which never comes if Daphne cancels the request or a download fails. A few
    threads are kept for later requests, and on SQLite they keep their connections.
    """

    def __init__(self, django: Any) -> None:
        self.django = django
        self._idle: list[ThreadPoolExecutor] = []

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        thread = self._idle.pop() if self._idle else ThreadPoolExecutor(1, "request")
        try:
            async with ThreadSensitiveContext(executor=thread):
                await self.django(scope, receive, send)
        finally:
            # Queued behind whatever the thread is still doing. Nothing is awaited, so nothing can cancel it.
            thread.submit(self._release, thread)

    def _release(self, thread: ThreadPoolExecutor) -> None:
        if len(self._idle) < MOST_IDLE_THREADS:
            close_old_connections()
            self._idle.append(thread)
        else:
            connections.close_all()
            thread.shutdown(wait=False)
