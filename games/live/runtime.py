"""The process's one hub."""

import asyncio

from games.live.hub import Hub
from games.live.periodic.cleanup import keep_cleaning_up
from games.live.periodic.sweeper import Sweeper
from games.store import transactions

_hub: Hub | None = None


def running_hub() -> Hub:
    """Starts the hub on first use, since Daphne has no start-up event."""
    global _hub
    if _hub is None or _hub.loop is not asyncio.get_running_loop():
        _hub = Hub()
        transactions.listeners[:] = [_hub.announce]
        if _hub.relay.is_needed:
            _hub.spawn(_hub.relay.keep_publishing())
            _hub.spawn(_hub.relay.keep_listening(_hub.hear))
        Sweeper(_hub).start()
        _hub.spawn(keep_cleaning_up())
    return _hub
