from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from threading import Condition

from games import limits
from games.reasons import Reason
from games.rules import Refused


class FairQueue:
    """A lock whose askers take turns, so that one who asks often waits mostly for themselves."""

    def __init__(self) -> None:
        self.is_closed = False
        self._changed = Condition()
        # The first ticket of the first asker has the lock.
        self._tickets: dict[Hashable, deque[object]] = {}

    def __len__(self) -> int:
        with self._changed:
            return sum(map(len, self._tickets.values()))

    @contextmanager
    def turn(self, asker: Hashable) -> Iterator[None]:
        ticket = object()
        with self._changed:
            if len(self) >= limits.COACH_QUEUE or len(self._tickets.get(asker, ())) >= limits.COACH_QUEUE_PER_ASKER:
                raise Refused(Reason.COACH_BUSY)
            self._tickets.setdefault(asker, deque()).append(ticket)
            self._changed.wait_for(lambda: self.is_closed or next(iter(self._tickets.values()))[0] is ticket)
            if self.is_closed:
                raise Refused(Reason.COACH_UNAVAILABLE)
        try:
            yield
        finally:
            with self._changed:
                remaining = self._tickets.pop(asker)
                remaining.popleft()
                if remaining:
                    self._tickets[asker] = remaining  # behind everyone else
                self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self.is_closed = True
            self._changed.notify_all()
