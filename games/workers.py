"""Runs the coach in other processes, at a lower priority, so that live rooms hardly feel it.

A worker starts on first use and exits when idle, which also gives back the memory of its tables.
"""

import os
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from contextlib import suppress
from multiprocessing import Pipe
from threading import Lock, Thread
from typing import Any, TypeVar

from loky import BrokenProcessPool, ProcessPoolExecutor

from games.fair_queue import FairQueue
from games.reasons import Reason
from games.rules import Refused

T = TypeVar("T")

IDLE_SECONDS = 120
# On a full core this gets about a quarter of the time. The lowest priorities get next to none.
NICENESS = 5
# A slow machine may take long over a job, so a worker is judged by its pulse.
SILENT_SECONDS = 7
LONGEST_JOB_SECONDS = 300


class Worker:
    """One job at a time."""

    def __init__(self) -> None:
        self.queue = FairQueue()
        self._pool: Any = None
        self._pulse: Any = None
        self._submitting = Lock()

    def run(self, asker: Hashable, job: Callable[..., T], *arguments: object) -> T:
        """Blocks the calling thread. Askers take turns."""
        with self.queue.turn(asker):
            try:
                return self._result_of(self._submit(job, *arguments))
            except (BrokenProcessPool, TimeoutError):  # it hangs, or was killed, perhaps for its memory
                self._pool.shutdown(wait=False, kill_workers=True)
                self._pool = None
                raise Refused(Reason.COACH_UNAVAILABLE) from None

    def stop(self) -> None:
        """Waits for a pool that is starting: one that starts while Python exits keeps it from ever exiting."""
        with self._submitting:
            self.queue.close()

    def _submit(self, job: Callable[..., T], *arguments: object) -> Future[T]:
        with self._submitting:
            if self.queue.is_closed:
                raise Refused(Reason.COACH_UNAVAILABLE)
            if self._pool is None:
                self._pulse, beats = Pipe(duplex=False)
                one_thread = {"OPENBLAS_NUM_THREADS": "1"}
                self._pool = ProcessPoolExecutor(
                    1, timeout=IDLE_SECONDS, initializer=_prepare, initargs=[beats], env=one_thread
                )
            future: Future[T] = self._pool.submit(job, *arguments)
            return future

    def _result_of(self, future: Future[T]) -> T:
        began = heard = time.monotonic()
        while True:
            while self._pulse.poll():
                self._pulse.recv_bytes()
                heard = time.monotonic()
            if wait([future], timeout=0.5).done:
                return future.result()
            if self.queue.is_closed or time.monotonic() > min(heard + SILENT_SECONDS, began + LONGEST_JOB_SECONDS):
                raise TimeoutError


def _prepare(beats: Any) -> None:
    Thread(target=_keep_beating, args=[beats], daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(NICENESS)


def _keep_beating(beats: Any) -> None:
    with suppress(OSError):  # the server has gone
        while True:
            beats.send_bytes(b".")
            time.sleep(1)


# Two, so that a bot's row or a practice hint never waits behind a class's reviews.
reviewer = Worker()
adviser = Worker()


def queue_length() -> int:
    return len(reviewer.queue) + len(adviser.queue)


def stop_all() -> None:
    """So that a server which is stopping does not first work off the queue."""
    reviewer.stop()
    adviser.stop()
