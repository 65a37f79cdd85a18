"""Playing bots' turns: claim one under the room's lock, think in a worker, then play it like any row."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from games.coach.bots import bot_guess
from games.live.hub import Hub
from games.services import bots, due
from games.workers import adviser

MOST_AT_ONCE = 100


class BotTurns:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._under_way: set[int] = set()
        self._thread = ThreadPoolExecutor(1, "bots")  # so that waiting bots do not use up the shared threads

    async def start_those_due(self) -> None:
        for board, room in await self._hub.database.run("bots", due.due_boards):
            if board not in self._under_way and len(self._under_way) < MOST_AT_ONCE:
                self._under_way.add(board)
                self._hub.spawn(self._play(room, board))

    async def _play(self, room: str, board: int) -> None:
        hub = self._hub
        try:
            turn, changes = await hub.database.run(room, bots.begin_turn, room, board)
            await hub.announce(changes)
            if turn:
                guess = await hub.loop.run_in_executor(self._thread, partial(adviser.run, bot_guess, *turn))
                number = len(turn.history) + 1
                await hub.announce(await hub.database.run(room, bots.finish_turn, room, board, number, guess))
        finally:
            self._under_way.discard(board)
