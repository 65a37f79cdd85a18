"""Rows, from when each is due until a rival has it, and whole visits. Any lost or doubled row fails the run."""

import argparse
import asyncio
import gc
import signal
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil
from redis import Redis as Client

from benchmarks import visits
from benchmarks.boardgame_io import PeerCrowd, serving_peer
from benchmarks.crowd import Crowd
from benchmarks.loads import play_at_a_pace, play_flat_out, play_steadily
from benchmarks.polling import PollingCrowd
from benchmarks.returning import ReturningCrowd, ReturningPlayer
from benchmarks.watching import crack_half, play_while_watched
from config.server.open_files import raise_open_file_limit
from tests.support.environment import PROJECT
from tests.support.people import Person
from tests.support.programs import PostgreSQL, Redis
from tests.support.server import Server

measured_project = ContextVar("measured_project", default=PROJECT)


@contextmanager
def serving(storage="SQLite", processes=1, **settings):
    with ExitStack() as stack:
        # Beside the project, since a system's temporary folder may be in memory, where syncing is free.
        folder = Path(stack.enter_context(TemporaryDirectory(dir=PROJECT, prefix=".bench-")))
        if storage == "PostgreSQL":
            settings["DATABASE_URL"] = stack.enter_context(PostgreSQL()).new_database()
            settings["REDIS_URL"] = stack.enter_context(Redis()).url
        command = (sys.executable, measured_project.get() / "manage.py")
        yield [stack.enter_context(Server(folder, command=command, **settings)) for _ in range(processes)]


def processor_seconds(process):
    return sum(psutil.Process(process.pid).cpu_times()[:2])


def all_processor_seconds():
    return sum(sum(program.cpu_times()[:4]) for program in psutil.Process().children(recursive=True))


async def flat_out(new_crowd, process):
    """Rows a second and milliseconds of processor a row, after an untimed round that warms the server."""
    for _ in range(2):
        async with new_crowd() as crowd:
            before = processor_seconds(process)
            rate = await play_flat_out(crowd, 30)
            cost = 1000 * (processor_seconds(process) - before) / len(crowd.due)
    return rate, cost


async def throughput():
    with serving_peer() as (process, port):
        peer_rate, peer_cost = await flat_out(partial(PeerCrowd, port, 400), process)
    with serving() as servers:
        rate, cost = await flat_out(partial(Crowd, servers, 400, "extreme"), servers[0].process)
    return {
        "rows a second": rate,
        "boardgame.io's": peer_rate,
        "ratio": rate / peer_rate,
        "processor ms a row": cost,
        "boardgame.io's ms": peer_cost,
    }


async def paced(players, storage="SQLite"):
    with serving(storage) as servers:
        async with Crowd(servers, players, "easy") as crowd:
            begin, before = perf_counter(), processor_seconds(servers[0].process)
            watching = asyncio.create_task(watch_scoring(servers[0], waits := []))
            await play_at_a_pace(crowd)
            watching.cancel()
            busy = (processor_seconds(servers[0].process) - before) / (perf_counter() - begin)
    delays = {"p50 ms": crowd.delay_ms(50), "p99 ms": crowd.delay_ms(99)}
    return delays | {"% of a core": 100 * busy, "longest wait for a tier, s": max(waits)}


async def watch_scoring(server, waits):
    """Five times a second, how long the oldest finished game has been without its figures."""
    while True:
        [(ended,)] = await asyncio.to_thread(server.sql, visits.OLDEST_UNSCORED)
        ended = datetime.fromisoformat(f"{ended}Z") if isinstance(ended, str) else ended
        waits.append((datetime.now(UTC) - ended).total_seconds() if ended else 0)
        await asyncio.sleep(0.2)


async def whole_visit(storage="SQLite"):
    """With the coach's processes, and any PostgreSQL and Redis."""
    with serving(storage, CODEBREAKER_RATE_LIMITS="off") as [server]:
        people = visits.regulars(server, 50)
        visits.visit(server, people[:10])
        before = all_processor_seconds()
        visits.visit(server, people[10:])
        return {"processor ms a visit": 1000 * (all_processor_seconds() - before) / len(people[10:])}


async def among_pages():
    with serving(CODEBREAKER_RATE_LIMITS="off") as servers:
        people = visits.regulars(servers[0], 10)
        visits.visit(servers[0], people[:5])
        async with Crowd(servers, 20, "extreme") as crowd:
            # In a process of their own, or they would delay this one's reading of the rows.
            readers = get_context("fork").Process(target=lambda: visits.keep_reading(people, 29))
            readers.start()
            await play_steadily(crowd, 29)
            readers.join()
            assert readers.exitcode == 0
    return {"p50 ms": crowd.delay_ms(50), "p99 ms": crowd.delay_ms(99)}


async def drafts():
    figures = {}
    for name in ("without", "with"):
        with serving() as servers:
            process = psutil.Process(servers[0].process.pid)
            async with Crowd(servers, 1000, "easy") as crowd:
                await crack_half(crowd)
                before = process.io_counters().write_bytes
                await play_while_watched(crowd, drafts=name == "with")
                figures[f"MB written {name} drafts"] = (process.io_counters().write_bytes - before) / 1e6
        figures[f"p99 ms {name} drafts"] = crowd.delay_ms(99)
    return figures | {"ratio": figures["p99 ms with drafts"] / figures["p99 ms without drafts"]}


async def full_room():
    with serving() as servers:
        async with Crowd(servers, 50, "easy", size=50) as crowd:
            slowest = max([50 * round_ / await play_flat_out(crowd, 1) for round_ in range(1, 6)])
    return {"seconds until all have all rows, slowest of 5": slowest}


async def polling():
    figures = {}
    with serving() as servers:
        async with PollingCrowd(servers, 35, "easy", size=35) as crowd:
            await play_at_a_pace(crowd, seconds=60)
            figures["p99 ms"] = crowd.delay_ms(99)
        async with PollingCrowd(servers, 35, "easy", size=35) as crowd:
            await play_flat_out(crowd, 5)
            figures["p99 ms, flat out"] = crowd.delay_ms(99)
    return figures


async def restart(players):
    with serving() as servers:
        async with ReturningCrowd(servers, players, "easy") as crowd:
            await play_flat_out(crowd, 2)
            servers[0].stop(signal.SIGKILL)
            begin = perf_counter()
            servers[0].launch()
            await crowd.each("Coming back", ReturningPlayer.come_back, crowd.players)
            back = perf_counter() - begin
            await asyncio.gather(*(player.returning for player in crowd.players))
            on_sockets = perf_counter() - begin
            await play_flat_out(crowd, 1)
    return {"seconds until all are back": back, "and until all have sockets": on_sockets}


async def costs_of_a_row(play, players, level, processes, idle=0):
    """Milliseconds of processor, with PostgreSQL's and Redis's, and the bytes that Redis sends."""

    def spent():
        sent = Client.from_url(servers[0].environment["REDIS_URL"]).info()["total_net_output_bytes"]
        return 1000 * all_processor_seconds(), sent

    with serving("PostgreSQL", processes + idle) as servers:
        async with Crowd(servers[:processes], players, level, routed=True) as crowd:
            before = spent()
            await play(crowd)
            return [(after - earlier) / len(crowd.due) for earlier, after in zip(before, spent(), strict=True)]


async def processes_flat_out():
    costs = partial(costs_of_a_row, partial(play_flat_out, rows=29), 1000, "extreme")
    (one, _), (four, _) = await costs(1), await costs(4)
    return {"processor ms a row, one process": one, "four, with rooms routed": four, "ratio": four / one}


async def processes_paced():
    costs = partial(costs_of_a_row, play_at_a_pace)
    (one, sent), (four, _) = await costs(3000, "easy", 1), await costs(3000, "easy", 4)
    (quarter, _), (_, sent_with_idle) = await costs(750, "easy", 1), await costs(3000, "easy", 1, idle=3)
    return {
        "processor ms a row, one process": one,
        "four, with rooms routed": four,
        "ratio": four / one,
        "ratio to one process with a quarter of the players": four / quarter,
        "bytes from Redis a row": sent,
        "with three more idle processes": sent_with_idle,
    }


async def old_room():
    """Other rooms' delays, while one with 1,000 games and 3,000 former seats is downloaded and has its score reset."""
    with serving() as servers:
        owner = Person(servers[0], "Owner")
        code = owner.create_room()
        environment = servers[0].environment | {"DJANGO_SETTINGS_MODULE": "config.settings"}
        subprocess.run([sys.executable, "-m", "benchmarks.old_room", code], env=environment, cwd=PROJECT, check=True)
        tab, seconds = owner.connect(code), {}

        def use_it():
            time.sleep(3)
            for name, act in (
                ("reset", lambda: (tab.send("reset_score"), tab.expect("state"))),
                ("CSV", lambda: owner.http.get(f"/r/{code}/report.csv").raise_for_status()),
            ):
                begin = perf_counter()
                act()
                seconds[f"seconds for the {name}"] = perf_counter() - begin
            tab.close()

        async with Crowd(servers, 1000, "easy") as crowd:
            await asyncio.gather(play_at_a_pace(crowd, seconds=10), asyncio.to_thread(use_it))
    return seconds | {"others' p99 ms": crowd.delay_ms(99), "their slowest ms": 1000 * max(crowd.delays)}


async def memory():
    with serving() as servers:
        process, held = psutil.Process(servers[0].process.pid), []
        async with Crowd(servers, 4, "easy") as crowd:
            await play_flat_out(crowd, 10)
        idle = process.memory_info().rss
        for _ in range(6):
            async with Crowd(servers, 1000, "easy") as crowd:
                await play_flat_out(crowd, 5)
                held.append(process.memory_info().rss)
    cycles = {f"MB in cycle {number}": size / 1e6 for number, size in enumerate(held, start=1)}
    return {"MB idle": idle / 1e6, "kB a socket": (held[0] - idle) / 1e6, **cycles}


PARTS = {
    "throughput": throughput,
    "visit": whole_visit,
    "visit_postgresql": partial(whole_visit, "PostgreSQL"),
    "among_pages": among_pages,
    "sqlite_5000": partial(paced, 5000),
    "postgresql_3000": partial(paced, 3000, "PostgreSQL"),
    "processes_flat_out": processes_flat_out,
    "processes_paced": processes_paced,
    "old_room": old_room,
    "drafts": drafts,
    "full_room": full_room,
    "polling": polling,
    "restart": partial(restart, 5000),
    "memory": memory,
}


def measure(name, runs, other_project):
    figures = defaultdict(list)
    psutil.cpu_times_percent()
    for _ in range(runs):
        for project in filter(None, (PROJECT, other_project)):
            measured_project.set(project)
            for figure, value in asyncio.run(PARTS[name]()).items():
                figures[figure if project == PROJECT else f"{figure}, for the other"].append(value)
            gc.collect()
    print(f"{name}, {runs} runs, with {getattr(psutil.cpu_times_percent(), 'steal', 0):.0f}% of processor time stolen")
    for figure, values in sorted(figures.items()):
        print(f"  {figure}: {median(values):,.2f} ({min(values):,.2f} to {max(values):,.2f})", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--against", type=Path, help="a checkout of another release, which is measured in turn")
    asked = parser.parse_args()
    raise_open_file_limit()
    gc.disable()  # a collection in this process would be counted as the server's delay
    for name in asked.only:
        measure(name, asked.runs, asked.against and asked.against.resolve())


if __name__ == "__main__":
    main()
