"""Runs the sockets' database work off the event loop.

Channels' own helper shares one thread with everything else in the process, so one slow call would stall every
socket. Here the requests that wait share one transaction, and so one sync to the disk. A room that another
process holds is waited for on the side, so that it delays only itself.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import NamedTuple, TypeVar

from django.db import Error, connection, transaction
from psycopg.errors import DeadlockDetected, LockNotAvailable

from games import metrics
from games.db import sql
from games.db.postgresql import HUNG_SERVER_SECONDS, is_an_outage
from games.play.commands import Command
from games.store import transactions

logger = logging.getLogger(__name__)

T = TypeVar("T")

REQUESTS_A_COMMIT = 200
GATHER_SECONDS = 0.008  # a commit costs as much as several rows, so a busy server lets them gather
LOCK_WAIT_MS = 100  # for a player or a quota, after which that request waits on the side too
PATIENT_THREADS = 4
# After one such wait a room is only tried now and then, so that rooms which stay locked use up no thread.
RETRY_SECONDS = 0.05
RETRY_WAIT_MS = 1


class Unavailable(Exception):
    """The database cannot be reached. Unlike a refusal, it says nothing about the request."""


class Job(NamedTuple):
    request: transactions.Request
    done: asyncio.Future[transactions.Outcome]


class CommandQueue:
    """A socket has one request here at a time, so first come, first served is fair to every player."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: list[Job] = []
        self._arrived = asyncio.Event()
        self._held_up: dict[str, list[Job]] = {}  # by room
        self._tasks = {self._loop.create_task(self._keep_working())}
        self._main = ThreadPoolExecutor(1, "rooms")
        self._patient = ThreadPoolExecutor(PATIENT_THREADS, "busy rooms")
        self._sweeps = ThreadPoolExecutor(1, "sweeps")

    @property
    def is_behind(self) -> bool:
        return len(self._waiting) > 2 * REQUESTS_A_COMMIT

    def execute(self, room: str, command: Command) -> asyncio.Future[transactions.Outcome]:
        """Done once it is committed. Raises `Refused` or `Unavailable`."""
        job = Job(transactions.Request(room, command), self._loop.create_future())
        self._held_up.get(room, self._waiting).append(job)
        self._arrived.set()
        return job.done

    async def query(self, work: Callable[..., T], *arguments: object) -> T:
        """For what changes no room, and can safely run twice."""
        return await self._loop.run_in_executor(self._sweeps, _reconnecting, partial(work, *arguments))

    async def _keep_working(self) -> None:
        while await self._arrived.wait():
            self._arrived.clear()
            while self._waiting:
                if 1 < len(self._waiting) < REQUESTS_A_COMMIT // 4:
                    await asyncio.sleep(GATHER_SECONDS)
                for job in await self._commit(self._waiting, self._main, LOCK_WAIT_MS, skip_busy=True):
                    self._hold_up(job)

    async def _wait_for_room(self, room: str) -> None:
        queue, locked_since = self._held_up[room], None
        while queue:
            wait_ms = LOCK_WAIT_MS if locked_since is None else RETRY_WAIT_MS
            still_busy = await self._commit(queue, self._patient, wait_ms, skip_busy=False)
            queue[:0] = still_busy
            locked_since = (locked_since or monotonic()) if still_busy else None
            if locked_since and monotonic() - locked_since > HUNG_SERVER_SECONDS:
                logger.warning("Room %s: still locked after %d seconds", room, HUNG_SERVER_SECONDS)
                _refuse_all(queue)
            elif locked_since:
                await asyncio.sleep(RETRY_SECONDS)
        del self._held_up[room]

    async def _commit(self, queue: list[Job], thread: ThreadPoolExecutor, wait_ms: int, skip_busy: bool) -> list[Job]:
        """Returns the jobs that met a lock."""
        jobs = queue[:REQUESTS_A_COMMIT]
        del queue[:REQUESTS_A_COMMIT]
        requests = [job.request for job in jobs]
        with metrics.commit_seconds.time():
            outcomes = await self._loop.run_in_executor(thread, _carry_out, requests, wait_ms, skip_busy)
        if isinstance(outcomes[-1], Unavailable):  # those behind have waited for the same database
            _refuse_all(queue)
        busy = []
        for job, outcome in zip(jobs, outcomes, strict=True):
            if isinstance(outcome, transactions.Busy):
                busy.append(job)
            elif job.done.cancelled():
                continue
            elif isinstance(outcome, Exception):
                job.done.set_exception(outcome)
            else:
                job.done.set_result(outcome)
        return busy

    def _hold_up(self, job: Job) -> None:
        room = job.request.room
        if room not in self._held_up:
            self._held_up[room] = []
            task = self._loop.create_task(self._wait_for_room(room))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._held_up[room].append(job)


def _refuse_all(queue: list[Job]) -> None:
    metrics.unavailable.inc(len(queue))
    for job in queue:
        if not job.done.cancelled():
            job.done.set_exception(Unavailable())
    queue.clear()


def _carry_out(
    requests: list[transactions.Request], wait_ms: int, skip_busy: bool
) -> list[transactions.Outcome | transactions.Busy | Exception]:
    committing = False

    def commit() -> list[transactions.Outcome | transactions.Busy | Exception]:
        nonlocal committing
        if committing:  # the commit may have gone through, and a second try would then act twice
            raise Unavailable
        with transaction.atomic():
            if connection.vendor == "postgresql":
                sql.execute(f"SET LOCAL lock_timeout = {wait_ms}")
            outcomes = transactions.execute_batch(requests, skip_busy=skip_busy)
            committing = True
        return list(outcomes)

    try:
        return _reconnecting(commit)
    except Unavailable:
        metrics.unavailable.inc(len(requests))
        return [Unavailable() for _ in requests]
    except Exception as error:  # rolled back, so the others can be tried without the one that failed
        if _is_about_a_lock(error) and len({request.room for request in requests}) == 1:
            return [transactions.Busy() for _ in requests]
        if len(requests) == 1:
            return [error]
        return [outcome for request in requests for outcome in _carry_out([request], wait_ms, skip_busy)]


def _reconnecting(work: Callable[[], T]) -> T:
    """A connection that is left over from before the database restarted gets a second try."""
    used, began = connection.connection, monotonic()
    try:
        return work()
    except Error as error:
        if not is_an_outage(error) or _is_about_a_lock(error) or _is_about_a_value(error):
            raise
        was_replaced = connection.connection not in (None, used)  # by `atomic`, after a rollback that failed
        is_broken = not (connection.connection and connection.is_usable())
        failed_at_once = monotonic() - began < 1  # a slower failure is a database that hangs
        with suppress(Error):
            connection.close()
        if used and (was_replaced or (is_broken and failed_at_once)):
            return _reconnecting(work)
        logger.warning("The database is unavailable (%s)", type(error).__name__)
        raise Unavailable from None


def _is_about_a_lock(error: Exception) -> bool:
    return isinstance(error.__cause__, DeadlockDetected | LockNotAvailable)


def _is_about_a_value(error: Exception) -> bool:
    """Such as text that cannot be decoded. Python raises that by itself, so it has none of SQLite's codes."""
    return isinstance(error.__cause__, sqlite3.OperationalError) and not hasattr(error.__cause__, "sqlite_errorcode")
