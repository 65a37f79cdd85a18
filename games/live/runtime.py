"""The process's one hub."""

import asyncio

from games.live.hub import Hub
from games.live.periodic import cleanup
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
        for chore in (cleanup.keep_cleaning_up, cleanup.keep_closing_what_is_over, cleanup.keep_wiping_erased_text):
            _hub.spawn(chore())
    return _hub
