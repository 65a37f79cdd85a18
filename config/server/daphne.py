"""Starting and stopping Daphne, and keeping its housekeeping alive."""

import asyncio
import gc
import logging
import sys
from collections.abc import Callable
from typing import Any

from daphne.server import Server
from daphne.server import twisted_loop as loop
from django.core.exceptions import RequestAborted
from twisted.logger import LogLevel, STDLibLogObserver, globalLogPublisher

from config.server.accepting import pace
from config.server.protocols import BoundedChannel, BoundedRequest, BoundedSocket
from games import limits, workers
from games.live.runtime import running_hub

logger = logging.getLogger(__name__)

_CHECK_SECONDS = 2
_STOP_SECONDS = 5
_FEWEST_CLOSED_TO_COLLECT = 500
# A row takes the interpreter's lock a dozen times. By default it would wait 5 ms each time for a page to give it up.
_SWITCH_SECONDS = 0.0002

_twisted_log = STDLibLogObserver("twisted")


class GameServer(Server):  # type: ignore[misc]
    """Each of Daphne's periodic checks schedules the next as its last step, so one error would stop it for good."""

    _closed = 0  # since garbage was last collected in full

    def protocol_disconnected(self, protocol: Any) -> None:
        """Closed connections leave cycles. Collecting them stops every room, for longer the more are open."""
        super().protocol_disconnected(protocol)
        self._closed += 1
        if self._closed >= max(_FEWEST_CLOSED_TO_COLLECT, len(self.connections)):
            self._closed = 0
            loop.call_later(_CHECK_SECONDS, gc.collect)  # once Daphne has let go of them

    def application_checker(self) -> None:
        try:
            super().application_checker()
        except Exception:
            logger.exception("Could not clear finished requests away")
            loop.call_later(_CHECK_SECONDS, self.application_checker)

    def timeout_checker(self) -> None:
        for protocol in list(self.connections):
            try:
                protocol.check_timeouts()
            except Exception:
                logger.exception("Could not check a connection's timeouts")
        loop.call_later(_CHECK_SECONDS, self.timeout_checker)

    def kill_all_applications(self) -> None:
        """Daphne's own waits without a limit. `_end_other_tasks` does it instead."""

    def listen_success(self, port: Any) -> None:
        pace(port)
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
        globalLogPublisher.addObserver(_log_twisteds_errors)  # type: ignore[arg-type]
        # Python's own schedule would walk every open socket's objects several times a minute.
        gc.freeze()
        gc.set_threshold(20_000, 5, 100)
        sys.setswitchinterval(_SWITCH_SECONDS)
        loop.call_soon(running_hub)  # deadlines pass even while nobody connects
        on_listening()

    interface = host.replace(":", r"\:")
    server = GameServer(
        application,
        endpoints=[f"tcp:port={port}:interface={interface}:backlog=2048"],
        websocket_handshake_timeout=30,
        ping_interval=12,  # with the timeout, how long someone whose line was cut still shows as present
        ping_timeout=10,
        websocket_max_message_size=limits.FRAME_BYTES,
        websocket_max_frame_size=limits.FRAME_BYTES,
        ready_callable=prepare,
    )
    loop.set_exception_handler(_report_unless_hung_up)
    server.run()
    workers.stop_all()
    loop.run_until_complete(_end_other_tasks())
    return not server.abort_start


def _log_twisteds_errors(event: dict[str, Any]) -> None:
    """Daphne discards all of Twisted's log."""
    if event["log_level"] in (LogLevel.error, LogLevel.critical):
        _twisted_log(event)


def _report_unless_hung_up(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A request that is cancelled leaves behind the task in which Django listens for that."""
    if not isinstance(context.get("exception"), RequestAborted):
        loop.default_exception_handler(context)


async def _end_other_tasks() -> None:
    """Daphne stops the loop under pages that are being made, whose threads would wait for it for ever."""
    give_up_at = loop.time() + _STOP_SECONDS
    while (tasks := asyncio.all_tasks() - {asyncio.current_task()}) and loop.time() < give_up_at:
        for task in tasks:
            task.cancel()  # again and again, since redis-py can swallow a cancellation
        await asyncio.wait(tasks, timeout=0.1)
