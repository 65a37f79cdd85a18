"""Daphne's protocols, with the bounds that they lack: on requests, and on what piles up on a socket either way."""

import re
import struct
from functools import lru_cache
from typing import Any

from daphne.server import twisted_loop as loop  # isort: skip  # it installs Twisted's reactor, so it goes first
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.web.http import HTTPChannel

from games import limits

_TOO_LARGE = f"A request can have up to {limits.REQUEST_BODY_BYTES // 1024} KiB.\n".encode()
_SECONDS_TO_READ_A_REFUSAL = 5
_IDLE_SECONDS = 60
_SHORT_TEXT = 500
_UNREADABLE = re.compile(rb"[^ -~]")
_MOST_WAITING_MESSAGES = 64


class BoundedRequest(WebRequest):  # type: ignore[misc]
    received = 0
    refused = False
    is_answering = False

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
            self._drop_unreadable_cookies()
            super().process()

    def handle_reply(self, message: dict[str, Any]) -> None:
        self.is_answering = True
        super().handle_reply(message)

    def handle_exception(self, exception: Exception) -> None:
        if not self.is_answering:
            super().handle_exception(exception)
        elif self.channel:  # too late for a 500, and a download must not look whole
            self.transport.abortConnection()

    def _drop_unreadable_cookies(self) -> None:
        """Ours are ASCII. Another site on this host may set any, and Daphne refuses a whole request for some bytes."""
        sent = b";".join(self.requestHeaders.getRawHeaders(b"cookie", []))
        if _UNREADABLE.search(sent):
            readable = (cookie for cookie in sent.split(b";") if not _UNREADABLE.search(cookie))
            self.requestHeaders.setRawHeaders(b"cookie", [b";".join(readable).strip()])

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
    _is_answering = False

    def resetTimeout(self) -> None:
        if not (self._is_arriving or self._is_answering):
            self._is_arriving = True
            self.setTimeout(None)  # type: ignore[no-untyped-call]  # to shorten a timer, Twisted searches all others
            self.setTimeout(limits.REQUEST_SECONDS)  # type: ignore[no-untyped-call]

    def allContentReceived(self) -> None:
        self._is_arriving, self._is_answering = False, True
        self.setTimeout(_IDLE_SECONDS)  # type: ignore[no-untyped-call]
        super().allContentReceived()  # type: ignore[no-untyped-call]

    def requestDone(self, request: Any) -> None:
        self._is_answering = False
        super().requestDone(request)  # type: ignore[no-untyped-call]


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    unread = 0
    _frames = b""

    # Autobahn builds a coloured line for its debug log at every read and write, even when that log is off. Without
    # those lines the server carries about half as many rows again. This is the one private member that it uses.
    def dataReceived(self, data: bytes) -> None:
        self._dataReceived(data)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Only Autobahn's own test suite asks for the other two arguments."""
        if self._frames:
            self._frames += data
        elif self.transport.has_unsent_data:  # a slow reader
            self.transport.write(data)
        else:
            self._frames = data
            loop.call_soon(self._write_frames)

    def _write_frames(self) -> None:
        """Twisted would first ask the system whether it can write, and then stop asking: three calls instead of one."""
        frames, self._frames = self._frames, b""
        if self.transport.connected:
            sent = self.transport.writeSomeData(frames)  # or an error, which Twisted then meets too
            self.transport.write(frames[sent:] if isinstance(sent, int) else frames)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if self.application_queue.qsize() == _MOST_WAITING_MESSAGES:
            self._read_when_caught_up()

    def handle_exception(self, exception: Exception) -> None:
        self.dropConnection(abort=True)  # Daphne's own sends a close code that Autobahn refuses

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
        elif isinstance(content, str) and len(content) < _SHORT_TEXT and self.state == self.STATE_OPEN:
            self.sendData(_text_frame(content))
        else:
            super().serverSend(content, binary)


@lru_cache(maxsize=8)
def _text_frame(text: str) -> bytes:
    """As RFC 6455 has it. A row goes to each of its room's sockets in turn, and Autobahn would frame it for each."""
    payload = text.encode()
    is_tiny = len(payload) < 126
    return (bytes((0x81, len(payload))) if is_tiny else struct.pack("!BBH", 0x81, 126, len(payload))) + payload
