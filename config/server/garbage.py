"""When to collect garbage in full. That walks every socket's objects, and all rooms wait for it."""

import asyncio
import gc
from collections.abc import Sized

CHECK_SECONDS = 2
FEWEST_CLOSED = 200


class Collector:
    """Python's own schedule is set to hardly ever. Closed sockets leave cycles, so they set the pace."""

    closed = 0

    def start(self, loop: asyncio.AbstractEventLoop, open_connections: Sized) -> None:
        gc.freeze()
        gc.set_threshold(10_000, 5, 10)
        self._check(loop, open_connections)

    def _check(self, loop: asyncio.AbstractEventLoop, open_connections: Sized) -> None:
        if self.closed >= max(FEWEST_CLOSED, len(open_connections) // 2):
            self.closed = 0
            loop.call_later(CHECK_SECONDS, gc.collect)  # once Daphne has let go of them
        loop.call_later(CHECK_SECONDS, self._check, loop, open_connections)


collector = Collector()
