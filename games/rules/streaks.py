"""A streak of daily codes."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

ONE_DAY = timedelta(days=1)
FORGIVEN_EVERY = timedelta(days=7)


class Run(NamedTuple):
    current: int = 0
    best: int = 0
    forgiven: frozenset[date] = frozenset()


def run_of(won: Collection[date], lost: Collection[date], first_open_day: date) -> Run:
    """One missed day is forgiven if none of the six before it was. A code that was played and lost ends the streak.

    The days since the last result break nothing while they can still be won.
    """
    if not won:
        return Run()
    current, best, forgiven = 0, 0, [date.min]
    day, last = min(won), max(*won, *lost, first_open_day - ONE_DAY)
    while day <= last:
        if day in won:
            current += 1
            best = max(best, current)
        elif current and day not in lost and day - forgiven[-1] >= FORGIVEN_EVERY:
            forgiven.append(day)
        else:
            current = 0
        day += ONE_DAY
    return Run(current, best, frozenset(forgiven[1:]))
