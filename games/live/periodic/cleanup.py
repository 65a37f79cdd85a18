import asyncio
import logging

from games.db.postgresql import patiently
from games.services import housekeeping

logger = logging.getLogger(__name__)

SECONDS_BETWEEN = 3600


async def keep_cleaning_up() -> None:
    while True:
        await asyncio.sleep(SECONDS_BETWEEN)
        await asyncio.to_thread(_tidy)  # not on a database thread, where rows would wait behind it


def _tidy() -> None:
    try:
        with patiently():
            logger.info("Tidied up: %s", housekeeping.tidy())
    except Exception:
        logger.exception("Tidying up failed")
