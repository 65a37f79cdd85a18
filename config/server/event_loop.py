"""Import this before Daphne, which makes its event loop as it is imported.

Twisted asks the loop to watch a socket, and then to stop, for every message that it sends. Python's own loop
gives up the interpreter's lock each time, and has to win it back from the database threads. uvloop keeps it.
"""

import asyncio
import sys

if sys.platform != "win32":
    import uvloop

    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
