"""Runs the coach in other processes, at the lowest priority, so that live rooms do not feel it.

A worker starts on first use and exits when idle, which also gives back the memory of its tables.
"""

import os
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from threading import BoundedSemaphore, Lock, Thread
from typing import Any, TypeVar

from loky import BrokenProcessPool, ProcessPoolExecutor

from games.reasons import Reason
from games.rules import Refused

T = TypeVar("T")

IDLE_SECONDS = 120
MOST_WAITING = 100
# A slow machine may take long over a job, so a worker is judged by its pulse.
SILENT_SECONDS = 7
LONGEST_JOB_SECONDS = 300


class Worker:
    """One job at a time."""

    def __init__(self) -> None:
        self._pool: Any = None
        self._pulse: Any = None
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
            if self._pool is None:
                self._pulse, beats = Pipe(duplex=False)
                one_thread = {"OPENBLAS_NUM_THREADS": "1"}
                self._pool = ProcessPoolExecutor(
                    1, timeout=IDLE_SECONDS, initializer=_prepare, initargs=[beats], env=one_thread
                )
            try:
                future: Future[T] = self._pool.submit(job, *arguments)
                return self._result_of(future)
            except (BrokenProcessPool, TimeoutError):  # it hangs, or was killed, perhaps for its memory
                self._pool.shutdown(wait=False, kill_workers=True)
                self._pool = None
                raise Refused(Reason.COACH_UNAVAILABLE) from None

    def _result_of(self, future: Future[T]) -> T:
        began = heard = time.monotonic()
        while True:
            while self._pulse.poll():
                self._pulse.recv_bytes()
                heard = time.monotonic()
            if wait([future], timeout=0.5).done:
                return future.result()
            if time.monotonic() > min(heard + SILENT_SECONDS, began + LONGEST_JOB_SECONDS):
                raise TimeoutError


def _prepare(beats: Any) -> None:
    Thread(target=_keep_beating, args=[beats], daemon=True).start()
    take_lowest_priority()


def take_lowest_priority() -> None:
    if sys.platform == "linux":
        # Unlike a merely nice process, an idle one gives up its core the moment that the server wants it.
        with suppress(OSError):  # some sandboxes forbid it
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    if hasattr(os, "nice"):
        os.nice(19)


def _keep_beating(beats: Any) -> None:
    with suppress(OSError):  # the server has gone
        while True:
            beats.send_bytes(b".")
            time.sleep(1)


# Two, so that a bot's row or a practice hint never waits behind a class's reviews.
reviewer = Worker()
adviser = Worker()
