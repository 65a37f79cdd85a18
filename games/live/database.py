"""Runs the sockets' database work off the event loop.

Channels' own helper shares one thread with everything else in the process, so one slow call would
stall every socket. Here a room always uses the same lane, which keeps its changes in order, and the
rooms of a lane take turns, so that a noisy one delays only itself.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice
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
POSTGRESQL_LANES = 3


class Job(NamedTuple):
    room: str
    work: Callable[[], Any]
    done: asyncio.Future[Any]


class Database:
    def __init__(self) -> None:
        sizes = [SQLITE_JOBS_A_COMMIT] if connection.vendor == "sqlite" else [1] * POSTGRESQL_LANES
        self._lanes = [_Lane(size) for size in sizes]

    async def run(self, room: str, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Return once the work is committed. An unreachable database is the refusal `unavailable`."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._lanes[hash(room) % len(self._lanes)].add(Job(room, partial(work, *args, **kwargs), done))
        return await done


class _Lane:
    def __init__(self, jobs_a_commit: int) -> None:
        self._jobs_a_commit = jobs_a_commit
        self._loop = asyncio.get_running_loop()
        self._waiting: dict[str, deque[Job]] = {}
        self._changed = Condition()
        Thread(target=self._keep_working, name="database", daemon=True).start()

    def add(self, job: Job) -> None:
        with self._changed:
            self._waiting.setdefault(job.room, deque()).append(job)
            self._changed.notify()

    def _keep_working(self) -> None:
        while True:
            jobs = self._take()
            outcomes = _run_together(jobs) or [_run_alone(job) for job in jobs]
            self._loop.call_soon_threadsafe(_report, jobs, outcomes)

    def _take(self) -> list[Job]:
        """One job from each of the rooms that have waited longest."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting)
            jobs = []
            for room in list(islice(self._waiting, self._jobs_a_commit)):
                queue = self._waiting.pop(room)
                jobs.append(queue.popleft())
                if queue:
                    self._waiting[room] = queue
            return jobs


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
