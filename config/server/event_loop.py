"""The event loop, and Twisted's reactor on it. Import this before Daphne, which otherwise installs its own."""

import asyncio
import sys
from typing import Any

from twisted.internet.asyncioreactor import AsyncioSelectorReactor
from twisted.internet.main import installReactor
from twisted.python.log import callWithLogger

if sys.platform == "win32":
    loop: asyncio.AbstractEventLoop = asyncio.SelectorEventLoop()
else:
    import uvloop

    # Python's own loop gives up the interpreter's lock far more often, and has to win it back each time.
    loop = uvloop.new_event_loop()


class EagerReactor(AsyncioSelectorReactor):
    """Writes first, and has the loop watch a socket only if some data did not fit.

    Twisted does it the other way round, which costs two more system calls and a turn of the loop for each message.
    """

    def __init__(self) -> None:
        super().__init__(loop)
        self._unflushed: dict[Any, None] = {}

    def addWriter(self, writer: Any) -> None:
        if not self._unflushed:
            loop.call_soon(self._flush)
        self._unflushed[writer] = None

    def removeWriter(self, writer: Any) -> None:
        self._unflushed.pop(writer, None)
        super().removeWriter(writer)  # type: ignore[no-untyped-call]

    def _flush(self) -> None:
        while self._unflushed:
            for writer in list(self._unflushed):
                callWithLogger(writer, self._write, writer)  # type: ignore[no-untyped-call]

    def _write(self, writer: Any) -> None:
        try:
            if writer in self._unflushed:
                self._readOrWrite(writer, False)  # type: ignore[no-untyped-call]
            if writer in self._unflushed:  # one that has written everything removes itself
                super().addWriter(writer)  # type: ignore[no-untyped-call]
        finally:
            self._unflushed.pop(writer, None)


installReactor(EagerReactor())  # type: ignore[no-untyped-call]
