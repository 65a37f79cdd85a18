"""Slow chores. Each runs off the database's threads, where rows would wait behind it."""

import asyncio
import logging
from collections.abc import Callable

from games.db import sqlite
from games.db.postgresql import is_an_outage, patiently
from games.models import Connection
from games.services import housekeeping

logger = logging.getLogger(__name__)

SECONDS_BETWEEN = 3600
SECONDS_BETWEEN_CLOSINGS = 60
SECONDS_BETWEEN_WIPES = 2


async def keep_cleaning_up() -> None:
    while True:
        await asyncio.sleep(SECONDS_BETWEEN)
        await asyncio.to_thread(_run, lambda: logger.info("Tidied up: %s", housekeeping.tidy()))


async def keep_closing_what_is_over() -> None:
    while True:
        await asyncio.to_thread(_run, housekeeping.close_what_is_over)
        await asyncio.sleep(SECONDS_BETWEEN_CLOSINGS)


async def keep_wiping_erased_text() -> None:
    while True:
        await asyncio.sleep(SECONDS_BETWEEN_WIPES)
        if sqlite.has_erased_text():
            await asyncio.to_thread(_run, lambda: sqlite.wipe_erased_text(is_idle=not Connection.objects.exists()))


def _run(chore: Callable[[], object]) -> None:
    try:
        with patiently():
            chore()
    except Exception as error:
        if is_an_outage(error):
            logger.warning("A chore has to wait for the database (%s)", str(error).partition("\n")[0])
        else:
            logger.exception("A chore failed")
