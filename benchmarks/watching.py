"""Rooms in which half of the players have cracked the code, and watch the others build their rows."""

import asyncio
from time import perf_counter

from benchmarks.loads import INTERVAL

DRAFTS_A_ROW = 8  # four pegs, each placed twice


async def crack_half(crowd):
    secrets = dict(crowd.servers[0].sql("SELECT id, secret FROM games_game"))

    async def crack(player):
        await player.play_row(pegs=[int(peg) for peg in secrets[player.game]])

    await crowd.each("Cracking", crack, crowd.players[::2], at_once=20)
    await crowd.until_delivered()


async def play_while_watched(crowd, *, drafts, rows=4):
    """It leaves the delays of these rows alone."""
    begin, earlier = perf_counter() + 0.5, len(crowd.delays)

    async def play(player):
        offset = crowd.rng.uniform(0, INTERVAL)
        for turn in range(rows):
            for draft in range(DRAFTS_A_ROW + 1):
                due = begin + offset + INTERVAL * (turn + draft / (DRAFTS_A_ROW + 1))
                await asyncio.sleep(due - perf_counter())
                if draft == DRAFTS_A_ROW:
                    await player.play_row(due)
                elif drafts:
                    await player.send("draft", game=player.game, row=turn + 1, pegs=[draft % 6, None, 2, None])

    await crowd.each("Playing", play, crowd.players[1::2])
    await crowd.until_delivered()
    sent = drafts * rows * DRAFTS_A_ROW * len(crowd.players[1::2])
    crowd.faults["drafts lost or leaked"] += abs(crowd.drafts_heard - sent * (1 + crowd.size // 2))
    crowd.audit()
    del crowd.delays[:earlier]
