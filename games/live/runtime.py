"""The process's one hub, and the way to it from ordinary views."""

import asyncio

from games.live.chores import keep_tidying
from games.live.hub import Hub
from games.live.sweeper import Sweeper
from games.services.edit import Change

_hub: Hub | None = None


def running_hub() -> Hub:
    """Starts the hub on first use, since Daphne has no start-up event."""
    global _hub
    if _hub is None or _hub.loop is not asyncio.get_running_loop():
        _hub = Hub()
        _hub.spawn(_hub.relay.keep_publishing())
        _hub.spawn(_hub.relay.keep_listening(_hub.deliver))
        Sweeper(_hub).start()
        _hub.spawn(keep_tidying())
    return _hub


def announce(changes: list[Change]) -> None:
    """Announce committed changes from any thread. Outside a server, the servers' sweepers find them."""
    hub = _hub
    if hub and changes and not hub.loop.is_closed():
        hub.loop.call_soon_threadsafe(lambda: hub.spawn(hub.announce(changes)))
