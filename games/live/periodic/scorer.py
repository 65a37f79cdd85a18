"""Keeps `games.services.scoring` going, in the time that live rooms leave."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import monotonic, process_time

from games.coach.luck import Figures, Played, score_boards
from games.live.hub import Hub
from games.rules import Refused
from games.services import scoring
from games.store import due
from games.workers import adviser

BUSY = 0.8  # of a core
PAUSE_SECONDS = 0.2  # between batches, which leaves most of the time to others while old games are filled in


class Scorer:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._thread = ThreadPoolExecutor(1, "scoring")
        self._clocks = monotonic(), process_time()

    async def score_what_waits(self) -> None:
        hub, query = self._hub, self._hub.queue.query
        while not self._has_been_busy() and (batch := await query(scoring.next_batch)):
            if hub.relay.is_needed and not await query(due.is_first_alive, hub.process):
                return  # one process is enough
            with suppress(Refused):  # the coach is busy, and the batch will come again
                boards = list(batch.boards.values())
                work = hub.loop.run_in_executor(self._thread, _score, boards)
                await query(scoring.save, batch, await work)
            await asyncio.sleep(PAUSE_SECONDS)

    def _has_been_busy(self) -> bool:
        """Since this was last asked."""
        (began, used), self._clocks = self._clocks, (monotonic(), process_time())
        return process_time() - used > BUSY * (monotonic() - began)


def _score(boards: list[Played]) -> list[Figures]:
    return adviser.run("scoring", score_boards, boards) if boards else []
