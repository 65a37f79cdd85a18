"""How many rows a number of games took, as the bars of a chart."""

from collections import Counter
from typing import NamedTuple

MOST_BARS = 10


class Bar(NamedTuple):
    label: str
    games: int
    percent: int
    own: bool


def bars_of(wins: Counter[int], level_rows: int, misses: int | None = None, own_rows: int | None = None) -> list[Bar]:
    """On the long levels, one bar holds all the slower wins. `own_rows` is 0 for a miss."""

    def label(rows: int) -> str:
        return "\N{MULTIPLICATION SIGN}" if rows == 0 else str(rows) if rows <= MOST_BARS else f"{MOST_BARS + 1}+"

    counts: Counter[str] = Counter()
    for rows in range(1, level_rows + 1):
        counts[label(rows)] += wins[rows]
    if misses is not None:
        counts[label(0)] = misses
    tallest = max(*counts.values(), 1)
    own = None if own_rows is None else label(own_rows)
    return [Bar(name, count, round(100 * count / tallest), name == own) for name, count in counts.items()]
