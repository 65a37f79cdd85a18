"""Runs the coach in other processes, at the lowest priority, so that live rooms do not feel it.

A worker starts on first use and exits when idle, which also gives back the memory of its tables.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import BoundedSemaphore, Lock
from typing import Any, TypeVar

from loky import BrokenProcessPool, ProcessPoolExecutor

from games.reasons import Reason
from games.rules import Refused

T = TypeVar("T")

IDLE_SECONDS = 120
MOST_WAITING = 100


class Worker:
    """One job at a time."""

    def __init__(self) -> None:
        self._pool: Any = None
        self._busy = Lock()
        self._places = BoundedSemaphore(MOST_WAITING)

    @contextmanager
    def place_in_queue(self) -> Iterator[None]:
        """Bounds the requests that wait for this worker."""
        if not self._places.acquire(blocking=False):
            raise Refused(Reason.COACH_BUSY)
        try:
            yield
        finally:
            self._places.release()

    def run(self, job: Callable[..., T], *arguments: object) -> T:
        """Blocks the calling thread."""
        with self._busy:
            self._pool = self._pool or _new_pool()
            try:
                result: T = self._pool.submit(job, *arguments).result()
            except BrokenProcessPool:  # it was killed, perhaps for its memory
                self._pool = None
                raise Refused(Reason.COACH_BUSY) from None
        return result


def _new_pool() -> Any:
    return ProcessPoolExecutor(1, timeout=IDLE_SECONDS, initializer=_step_back, env={"OPENBLAS_NUM_THREADS": "1"})


def _step_back() -> None:
    if sys.platform == "linux":
        # Unlike a merely nice process, an idle one gives up its core the moment that the server wants it.
        with suppress(OSError):  # some sandboxes forbid it
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    if hasattr(os, "nice"):
        os.nice(19)


# Two, so that a bot's row or a practice hint never waits behind a class's reviews.
reviewer = Worker()
adviser = Worker()
