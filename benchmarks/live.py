"""The live path, from a row's due time to a rival's socket. Any lost or doubled row fails the run."""

import argparse
import asyncio
import gc
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil
from websockets.asyncio.client import connect

from benchmarks.crowd import Crowd, Player
from config.server.open_files import raise_open_file_limit
from tests.support.environment import PROJECT
from tests.support.people import Person
from tests.support.programs import PostgreSQL, Redis
from tests.support.server import Server
from tests.support.waiting import free_port, is_listening, wait_until

ROWS_A_GAME = 5
TARGET_MS = 100


@contextmanager
def serving(storage="SQLite", processes=1):
    with ExitStack() as stack:
        # Beside the project, since a system's temporary folder may be in memory, where syncing is free.
        folder = Path(stack.enter_context(TemporaryDirectory(dir=PROJECT, prefix=".bench-")))
        settings = {"CODEBREAKER_RATE_LIMITS": "off"}
        if storage == "PostgreSQL":
            settings["DATABASE_URL"] = stack.enter_context(PostgreSQL()).new_database()
            settings["REDIS_URL"] = stack.enter_context(Redis()).url
        yield [stack.enter_context(Server(folder, **settings)) for _ in range(processes)]


async def play_at_a_pace(crowd, seconds, interval=10, rows_a_game=ROWS_A_GAME):
    """A row and a heartbeat from each player every interval. Games end and restart at staggered times."""
    begin = perf_counter() + 0.5

    async def play(player, offset, rows):
        for due in (begin + offset + turn * interval for turn in range(round(seconds / interval))):
            await asyncio.sleep(due - perf_counter())
            game = player.game
            if await player.play_row(due) == rows:
                await player.send("resign", game=game)
                if player.state["you"] == player.state["room"]["host"]:
                    await player.until(lambda: player.phase == "over")
                    await player.send("start")
                await player.until_playing(after=game)
                rows = rows_a_game

    async def beat(player, offset):
        for turn in range(round(seconds / 10)):
            await asyncio.sleep(begin + offset + 10 * turn - perf_counter())
            await player.send("ping")

    async def play_room(room):
        # A room's rows fall within half an interval, which leaves time for its countdowns.
        offset, rows = crowd.rng.uniform(0, interval), rows_a_game and crowd.rng.randint(1, rows_a_game)
        players = [play(player, offset + crowd.rng.uniform(0, interval / 2), rows) for player in room]
        await asyncio.gather(*players, *(beat(player, crowd.rng.uniform(0, 10)) for player in room))

    await crowd.each("Playing", play_room, crowd.rooms)
    await crowd.until_delivered()
    crowd.audit()


async def paced_delay(servers, players, seconds=30):
    async with Crowd(servers, players, "easy") as crowd:
        await play_at_a_pace(crowd, seconds)
    return crowd


def delays(crowd):
    return f"p50 {crowd.delay_ms(50):.1f} ms, p99 {crowd.delay_ms(99):.1f} ms, {len(crowd.due):,} rows"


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


async def relay_rate(sockets=400, rows=30):
    async def play(socket, name):
        own = f'{{"type":"row","version":100,"game":100,"seat":{name},"row":10,"exact":1,"misplaced":2}}'
        await socket.send(own)
        left = rows - 1
        for _ in range(4 * rows):
            if await socket.recv() == own and left:
                left -= 1
                await socket.send(own)

    port = free_port()
    with subprocess.Popen([sys.executable, "-m", "benchmarks.relay", str(port)], cwd=PROJECT) as relay:
        try:
            wait_until(lambda: is_listening(port))
            opened = [await connect(f"ws://127.0.0.1:{port}/room{n // 4}/", proxy=None) for n in range(sockets)]
            begin = perf_counter()
            await asyncio.wait_for(asyncio.gather(*map(play, opened, range(sockets))), 120)
            return sockets * rows / (perf_counter() - begin)
        finally:
            relay.kill()


async def throughput():
    baseline = await relay_rate()
    with serving() as servers:
        async with Crowd(servers, 400, "extreme") as crowd:
            rate = await play_flat_out(crowd, 30)
    print(f"Flat out, 400 sockets: {rate:.0f} rows/s; the relay {baseline:.0f}; ratio {rate / baseline:.2f}")


async def delay():
    for storage in ("SQLite", "PostgreSQL"):
        with serving(storage) as servers:
            print(f"2,000 players on {storage}: {delays(await paced_delay(servers, 2000))}")


async def processor():
    costs = []
    for players in (200, 2000):
        with serving() as servers:
            process = psutil.Process(servers[0].process.pid)
            async with Crowd(servers, players, "extreme") as crowd:
                before = sum(process.cpu_times()[:2])
                await play_at_a_pace(crowd, 30 if players > 200 else 28, interval=players / 200, rows_a_game=0)
                costs.append(1000 * (sum(process.cpu_times()[:2]) - before) / len(crowd.due))
    print(f"CPU a row: {costs[0]:.2f} ms at 200 sockets, {costs[1]:.2f} ms at 2,000; ratio {costs[1] / costs[0]:.2f}")


async def full_room():
    with serving() as servers:
        async with Crowd(servers, 50, "easy", size=50) as crowd:
            slowest = max([50 * round_ / await play_flat_out(crowd, 1) for round_ in range(1, 6)])
    print(f"A room of 50, all at once: everyone has all rows within {slowest:.2f} s (slowest of 5)")


async def restart():
    with serving() as servers:
        async with Crowd(servers, 2000, "easy") as crowd:
            await play_flat_out(crowd, 2)
            servers[0].stop(signal.SIGKILL)
            begin = perf_counter()
            servers[0].launch()
            await crowd.each("Reconnecting", Player.connect, crowd.players)
            seconds = perf_counter() - begin
            await play_flat_out(crowd, 1)
    print(f"2,000 players after kill -9: all back {seconds:.1f} s after the new process was launched")


async def memory():
    with serving() as servers:
        process, held = psutil.Process(servers[0].process.pid), []
        async with Crowd(servers, 4, "easy") as crowd:
            await play_flat_out(crowd, 10)
        idle = process.memory_info().rss
        for _ in range(5):
            async with Crowd(servers, 1000, "easy") as crowd:
                await play_flat_out(crowd, 2)
                held.append(process.memory_info().rss)
    cycles = ", ".join(f"{size / 1e6:.0f}" for size in held)
    print(f"Memory: {idle / 1e6:.0f} MB idle, {(held[0] - idle) / 1e6:.0f} kB a socket; over 5 cycles {cycles} MB")


async def reviews():
    with serving() as servers:
        async with Crowd(servers, 200, "extreme") as played:
            await play_flat_out(played, 30)
        boards = servers[0].sql("SELECT slug, seat_id FROM games_board b JOIN games_game g ON g.id = b.game_id")
        quiet, reader, done = await paced_delay(servers, 2000), Person(servers[0]), []

        async def keep_reviewing():
            for slug, seat in boards:
                done.append((await asyncio.to_thread(reader.post, f"/games/{slug}/review/{seat}/")).status_code)

        async with Crowd(servers, 2000, "easy") as busy:
            reviewing = asyncio.create_task(keep_reviewing())
            await play_at_a_pace(busy, 30)
            reviewing.cancel()
    assert set(done) == {302}
    low, high = quiet.delay_ms(99), busy.delay_ms(99)
    print(f"During {len(done)} Extreme reviews: p99 {high:.1f} ms against {low:.1f} ms; ratio {high / low:.2f}")


async def capacity():
    for storage, processes in (("SQLite", 1), ("PostgreSQL", 1), ("PostgreSQL", 2)):
        for players in range(500 if storage == "PostgreSQL" else 2000, 12_001, 500):
            with serving(storage, processes) as servers:
                crowd = await paced_delay(servers, players)
            print(f"{processes} on {storage}, {players:,} players: {delays(crowd)}", flush=True)
            if crowd.delay_ms(99) > TARGET_MS:
                break


def main():
    parts = {
        part.__name__: part for part in (throughput, delay, processor, full_room, restart, memory, reviews, capacity)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    raise_open_file_limit()
    gc.disable()  # a collection in this process would be counted as the server's delay
    for name in parser.parse_args().only:
        psutil.cpu_times_percent()
        asyncio.run(parts[name]())
        if (stolen := getattr(psutil.cpu_times_percent(), "steal", 0)) >= 1:
            print(f"  (other virtual machines took {stolen:.0f}% of the processors' time)")
        sys.stdout.flush()
        gc.collect()


if __name__ == "__main__":
    main()
