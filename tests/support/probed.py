"""`manage.py`, which also runs the Python that a test leaves for it in `probe.py`, on the server's event loop."""

import asyncio
import gc
import json
import signal
import sys
from pathlib import Path


def probe():
    from daphne.server import Server
    from django.db import connection

    [server] = [found for found in gc.unfreeze() or gc.get_objects() if issubclass(type(found), Server)]
    names = {"server": server, "connection": connection, "asyncio": asyncio}
    exec(Path("probe.py").read_text(), names)
    Path("probe.tmp").write_text(json.dumps(names.get("result")))
    Path("probe.tmp").rename("probe.json")


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[2])
    from config.cli import main

    signal.signal(signal.SIGUSR1, lambda *_: asyncio.get_event_loop().call_soon_threadsafe(probe))
    main()
