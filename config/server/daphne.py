"""Daphne, with the bounds that it lacks: on requests, and on what piles up on a socket either way."""

import asyncio
from collections.abc import Callable
from typing import Any

from config.server.event_loop import loop  # isort: skip
from daphne.server import Server  # isort: skip
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.core.exceptions import RequestAborted
from twisted.web.http import HTTPChannel

from config.server.garbage import collector
from games import limits
from games.live.runtime import running_hub

_TOO_LARGE = f"A request can have up to {limits.REQUEST_BODY_BYTES // 1024} KiB.\n".encode()
_SECONDS_TO_READ_A_REFUSAL = 5
_IDLE_SECONDS = 60
_MOST_WAITING_MESSAGES = 64
_ACCEPTS_A_TURN = 20
_ACCEPT_PAUSE_SECONDS = 0.5


class BoundedRequest(WebRequest):  # type: ignore[misc]
    received = 0
    refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # always in memory, since little is kept
        self._refuse_above(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        self._refuse_above(self.received)
        if not self.refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self.refused:
            self.transport.loseConnection()
        else:
            self.requestHeaders.removeHeader(b"daphne-root-path")  # any client could set the script name with it
            super().process()

    def _refuse_above(self, size: int) -> None:
        if size > limits.REQUEST_BODY_BYTES and not self.refused:
            self.refused = True
            self.transport.write(
                b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: text/plain\r\n"
                b"Content-Length: %d\r\n\r\n%s" % (len(_TOO_LARGE), _TOO_LARGE)
            )
            # Closing at once would reset a client that is still sending, before it reads this.
            loop.call_later(_SECONDS_TO_READ_A_REFUSAL, self.transport.abortConnection)


class BoundedChannel(HTTPChannel):
    """Twisted's timeout starts again at every byte, so a request could be dripped in for ever."""

    _is_arriving = False

    def resetTimeout(self) -> None:
        if not (self._is_arriving or self._handlingRequest):
            self._is_arriving = True
            self.setTimeout(None)  # type: ignore[no-untyped-call]  # to shorten a timer, Twisted searches all others
            self.setTimeout(limits.REQUEST_SECONDS)  # type: ignore[no-untyped-call]

    def allContentReceived(self) -> None:
        self._is_arriving = False
        self.setTimeout(_IDLE_SECONDS)  # type: ignore[no-untyped-call]
        super().allContentReceived()  # type: ignore[no-untyped-call]


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    unread = 0

    def dataReceived(self, data: bytes) -> None:
        self._dataReceived(data)  # Autobahn first builds a coloured line for its debug log, even when that is off

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if self.application_queue.qsize() == _MOST_WAITING_MESSAGES:
            self._read_when_caught_up()

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        collector.closed += 1
        super().onClose(wasClean, code, reason)

    def _read_when_caught_up(self) -> None:
        if self.state != self.STATE_CLOSED and self.application_queue.qsize() >= _MOST_WAITING_MESSAGES:
            self.transport.pauseProducing()
            loop.call_later(0.02, self._read_when_caught_up)
        else:
            self.transport.resumeProducing()

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # Twisted sets `producerPaused` from when its buffer fills until it has drained.
        self.unread = self.unread + len(content) if self.transport.producerPaused else 0
        if self.unread > limits.UNREAD_BYTES:
            self.dropConnection(abort=True)
        else:
            super().serverSend(content, binary)


class PacedServer(Server):  # type: ignore[misc]
    """Lets a crowd in no faster than its rooms can admit it. The rest wait in the kernel's queue, at no cost.

    Twisted alone accepts ever more in each turn of the loop, until all time out and try again, without end.
    """

    def listen_success(self, port: Any) -> None:
        accept = port.doRead

        def accept_a_few() -> None:
            port.numberAccepts = _ACCEPTS_A_TURN
            accept()
            if running_hub().jobs.is_behind:  # a pause, not a stop, so that pages still open if the database hangs
                port.stopReading()
                loop.call_later(_ACCEPT_PAUSE_SECONDS, resume)

        def resume() -> None:
            if port.connected:
                port.startReading()

        port.doRead = accept_a_few
        super().listen_success(port)


def run_server(application: Any, host: str, port: int, on_listening: Callable[[], None]) -> bool:
    """Serve until a signal stops it. Returns whether it ever listened."""

    def prepare() -> None:
        build_channel = server.http_factory.buildProtocol

        def build_bounded_channel(address: object) -> Any:
            channel = build_channel(address)
            channel.requestFactory = BoundedRequest
            return channel

        server.http_factory.protocol = BoundedChannel
        server.http_factory.buildProtocol = build_bounded_channel
        server.ws_factory.protocol = BoundedSocket
        loop.call_soon(running_hub)  # deadlines pass even while nobody connects
        collector.start(loop, server.connections)
        on_listening()

    interface = host.replace(":", r"\:")
    server = PacedServer(
        application,
        endpoints=[f"tcp:port={port}:interface={interface}:backlog=2048"],
        websocket_handshake_timeout=30,
        websocket_max_message_size=limits.FRAME_BYTES,
        websocket_max_frame_size=limits.FRAME_BYTES,
        ready_callable=prepare,
    )
    loop.set_exception_handler(_report_unless_hung_up)
    server.run()
    loop.run_until_complete(_end_other_tasks())
    return not server.abort_start


def _report_unless_hung_up(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A request that is cancelled leaves behind the task in which Django listens for that."""
    if not isinstance(context.get("exception"), RequestAborted):
        loop.default_exception_handler(context)


async def _end_other_tasks() -> None:
    """Daphne stops the loop under pages that are being made, whose threads would wait for it for ever."""
    tasks = asyncio.all_tasks() - {asyncio.current_task()}
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
