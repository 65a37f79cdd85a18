"""Letting connections in no faster, and no further, than the server can take them.

The rest wait in the kernel's queue, at no cost. Twisted alone accepts ever more in each turn of the loop, until all
time out and try again, without end.
"""

import sys
from typing import Any

from daphne.server import twisted_loop as loop  # isort: skip  # it installs Twisted's reactor, so it goes first
from twisted.internet import tcp

from games.live.runtime import running_hub

ACCEPTS_A_TURN = 20
PAUSE_SECONDS = 0.5
# On Windows, select() raises above 512 sockets, and the loop has a few of its own.
MOST_CONNECTIONS = 500 if sys.platform == "win32" else sys.maxsize

_open: set[tcp.Server] = set()


class CountedTransport(tcp.Server):
    has_unsent_data = False  # Twisted watches for a chance to write just as long as it has some

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        _open.add(self)

    def startWriting(self) -> None:
        self.has_unsent_data = True
        super().startWriting()  # type: ignore[no-untyped-call]

    def stopWriting(self) -> None:
        self.has_unsent_data = False
        super().stopWriting()  # type: ignore[no-untyped-call]

    def connectionLost(self, reason: Any) -> None:
        _open.discard(self)
        super().connectionLost(reason)


def pace(port: Any) -> None:
    accept = port.doRead

    def accept_a_few() -> None:
        port.numberAccepts = min(ACCEPTS_A_TURN, MOST_CONNECTIONS - len(_open))
        accept()
        # A pause, not a stop, so that pages still open if the database hangs.
        if running_hub().queue.is_behind or len(_open) >= MOST_CONNECTIONS:
            port.stopReading()
            loop.call_later(PAUSE_SECONDS, resume)

    def resume() -> None:
        if port.connected:
            port.startReading()

    port.transport, port.doRead = CountedTransport, accept_a_few
