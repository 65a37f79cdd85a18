"""The event loop, and Twisted's reactor on it. Import this before Daphne, which otherwise installs its own."""

import asyncio
import sys

from twisted.internet import asyncioreactor

if sys.platform == "win32":
    loop: asyncio.AbstractEventLoop = asyncio.SelectorEventLoop()
else:
    import uvloop

    # Python's own loop gives up the interpreter's lock far more often. See docs/performance.md for what that costs.
    loop = uvloop.new_event_loop()


asyncioreactor.install(loop)  # type: ignore[no-untyped-call]
