"""The ways in which a crowd plays."""

import asyncio
from time import perf_counter

ROWS_A_GAME = 5
INTERVAL = 10  # seconds


async def play_at_a_pace(crowd, seconds=30):
    """A row and a heartbeat from each player every interval. Games end and restart at staggered times."""
    begin = perf_counter() + 0.5

    async def play(player, offset, rows):
        for due in (begin + offset + turn * INTERVAL for turn in range(round(seconds / INTERVAL))):
            await asyncio.sleep(due - perf_counter())
            game = player.game
            if await player.play_row(due) == rows:
                await player.send("resign", game=game)
                if player.state["you"] == player.state["room"]["host"]:
                    await player.until(lambda: player.phase == "over")
                    await player.send("start")
                await player.until_playing(after=game)
                rows = ROWS_A_GAME

    async def beat(player, offset):
        for turn in range(round(seconds / INTERVAL)):
            await asyncio.sleep(begin + offset + INTERVAL * turn - perf_counter())
            await player.send("ping")

    async def play_room(room):
        # A room's rows fall within half an interval, which leaves time for its countdowns.
        offset, rows = crowd.rng.uniform(0, INTERVAL), crowd.rng.randint(1, ROWS_A_GAME)
        players = [play(player, offset + crowd.rng.uniform(0, INTERVAL / 2), rows) for player in room]
        await asyncio.gather(*players, *(beat(player, crowd.rng.uniform(0, INTERVAL)) for player in room))

    await crowd.each("Playing", play_room, crowd.rooms)
    await crowd.until_delivered()
    crowd.audit()


async def play_flat_out(crowd, rows):
    async def play(player):
        for _ in range(rows):
            await player.play_row()

    begin = perf_counter()
    await crowd.each("Playing", play, crowd.players)
    await crowd.until_delivered()
    rate = len(crowd.due) / (perf_counter() - begin)
    crowd.audit()
    return rate


async def play_steadily(crowd, seconds):
    """A row a second from each player, at random moments, within one long game."""
    begin = perf_counter()

    async def play(player):
        for turn in range(seconds):
            due = begin + turn + crowd.rng.random()
            await asyncio.sleep(due - perf_counter())
            await player.play_row(due)

    await crowd.each("Playing", play, crowd.players)
    await crowd.until_delivered()
    crowd.audit()
