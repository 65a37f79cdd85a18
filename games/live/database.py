"""Runs the sockets' database work off the event loop.

Channels' own helper shares one thread with everything else in the process, so one slow call would
stall every socket. Here a room has one job under way at a time, which keeps its changes in order, and
rooms take turns, so that a noisy or slow one delays only itself.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Condition, Thread
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.db import Error, InterfaceError, OperationalError, connection, transaction

from games.rules import Refused

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

# SQLite has one writer, so waiting jobs share a commit and its sync to the disk. PostgreSQL groups
# commits by itself, and one transaction that locked several rooms could deadlock.
SQLITE_JOBS_A_COMMIT = 32
POSTGRESQL_THREADS = 2  # more only contend for the interpreter's lock


class Job(NamedTuple):
    room: str
    work: Callable[[], Any]
    done: asyncio.Future[Any]


class Database:
    def __init__(self) -> None:
        threads, self._jobs_a_commit = (
            (1, SQLITE_JOBS_A_COMMIT) if connection.vendor == "sqlite" else (POSTGRESQL_THREADS, 1)
        )
        self._loop = asyncio.get_running_loop()
        self._jobs: dict[str, deque[Job]] = {}  # by room, with the one under way first
        self._ready: deque[str] = deque()  # rooms with a job, and none under way
        self._changed = Condition()
        for _ in range(threads):
            Thread(target=self._keep_working, name="database", daemon=True).start()

    async def run(self, room: str, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Return once the work is committed. An unreachable database is the refusal `unavailable`."""
        done: asyncio.Future[T] = self._loop.create_future()
        with self._changed:
            if room not in self._jobs:
                self._jobs[room] = deque()
                self._ready.append(room)
                self._changed.notify()
            self._jobs[room].append(Job(room, partial(work, *args, **kwargs), done))
        return await done

    def _keep_working(self) -> None:
        while True:
            jobs = self._take()
            outcomes = _run_together(jobs) or [_run_alone(job) for job in jobs]
            self._loop.call_soon_threadsafe(_report, jobs, outcomes)
            self._finish(jobs)

    def _take(self) -> list[Job]:
        """One job from each of the rooms that have waited longest."""
        with self._changed:
            self._changed.wait_for(lambda: self._ready)
            return [self._jobs[self._ready.popleft()][0] for _ in range(min(len(self._ready), self._jobs_a_commit))]

    def _finish(self, jobs: list[Job]) -> None:
        with self._changed:
            for job in jobs:
                self._jobs[job.room].popleft()
                if self._jobs[job.room]:
                    self._ready.append(job.room)
                else:
                    del self._jobs[job.room]


def _run_together(jobs: list[Job]) -> list[object] | None:
    """Each service is atomic, so a refusal undoes only its own work. Any other failure undoes them all."""
    if len(jobs) > 1:
        with suppress(Exception):
            with transaction.atomic():
                outcomes = [_result_or_refusal(job) for job in jobs]
                committing = not transaction.get_rollback()
            return outcomes if committing else None
    return None


def _result_or_refusal(job: Job) -> object:
    try:
        return job.work()
    except Refused as refusal:
        return refusal


def _run_alone(job: Job) -> object:
    was_connected = connection.connection is not None
    try:
        return job.work()
    except (OperationalError, InterfaceError) as error:
        left_over = was_connected and not (connection.connection and connection.is_usable())
        with suppress(Error):
            connection.close()
        if left_over:  # from before a restart. Every service can safely run again.
            return _run_alone(job)
        logger.warning("Room %s: the database is unavailable (%s)", job.room, type(error).__name__)
        return Refused("unavailable")
    except Exception as error:
        return error


def _report(jobs: list[Job], outcomes: list[object]) -> None:
    for job, outcome in zip(jobs, outcomes, strict=True):
        if job.done.cancelled():
            continue
        if isinstance(outcome, Exception):
            job.done.set_exception(outcome)
        else:
            job.done.set_result(outcome)
