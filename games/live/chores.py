import asyncio
import logging

from games.services import housekeeping
from games.store.postgresql import patiently

logger = logging.getLogger(__name__)

SECONDS_BETWEEN = 3600


async def keep_tidying() -> None:
    while True:
        await asyncio.sleep(SECONDS_BETWEEN)
        await asyncio.to_thread(_tidy)  # not on a database thread, where rows would wait behind it


def _tidy() -> None:
    try:
        with patiently():
            logger.info("Tidied up: %s", housekeeping.tidy())
    except Exception:
        logger.exception("Tidying up failed")
