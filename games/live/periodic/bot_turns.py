"""Playing bots' turns: claim one under the room's lock, think in a worker, then play it like any row."""

import logging
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from games.coach.bots import bot_guess
from games.live.hub import Hub
from games.play import commands
from games.play.people.bots import Turn
from games.rules import Refused
from games.store import due
from games.workers import adviser

logger = logging.getLogger(__name__)

MOST_AT_ONCE = 100


class BotTurns:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._under_way: set[int] = set()
        self._thread = ThreadPoolExecutor(1, "bots")  # so that waiting bots do not use up the shared threads

    async def start_those_due(self) -> None:
        for board, room in await self._hub.queue.query(due.due_boards):
            if board not in self._under_way and len(self._under_way) < MOST_AT_ONCE:
                self._under_way.add(board)
                self._hub.spawn(self._play(room, board))

    async def _play(self, room: str, board: int) -> None:
        hub = self._hub
        try:
            turn = (await hub.queue.execute(room, commands.ClaimTurn(board))).answer
            if isinstance(turn, Turn):
                think = partial(adviser.run, "bots", bot_guess, *turn)
                guess = await hub.loop.run_in_executor(self._thread, think)
                await hub.queue.execute(room, commands.BotRow(board, turn.number, guess))
        except Refused as refusal:  # the turn is taken again when its lease ends
            logger.warning("Room %s: a bot could not move (%s)", room, refusal.code)
        finally:
            self._under_way.discard(board)
