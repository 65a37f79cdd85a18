"""Keeps `games.services.scoring` going. Each process scores its share of the games."""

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

BUSY = 0.9  # of a core. Rows come first
EVERY_SECONDS = 0.3  # which keeps each batch, and so the wait of the rows behind it, short
PAUSE_SECONDS = 0.1  # between batches, which leaves most of the time to others while old games are filled in


class Scorer:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._thread = ThreadPoolExecutor(1, "scoring")
        self._clocks = monotonic(), process_time()

    async def score_what_waits(self) -> None:
        hub, query = self._hub, self._hub.queue.query
        share = await query(due.share_of, hub.process)
        while not self._has_been_busy() and (batch := await query(scoring.next_batch, share)):
            with suppress(Refused):  # the coach is busy, and the batch will come again
                boards = list(batch.boards.values())
                work = hub.loop.run_in_executor(self._thread, _score, boards)
                await query(scoring.save, batch, await work)
            if len(batch.completed) < scoring.GAMES_AT_A_TIME and batch.begun.issubset(batch.completed):
                return
            await asyncio.sleep(PAUSE_SECONDS)

    def _has_been_busy(self) -> bool:
        """Since this was last asked."""
        (began, used), self._clocks = self._clocks, (monotonic(), process_time())
        return process_time() - used > BUSY * (monotonic() - began)


def _score(boards: list[Played]) -> list[Figures]:
    return adviser.run("scoring", score_boards, boards) if boards else []
