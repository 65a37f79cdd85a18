"""Where to draw a player's games, their running mean and the coach's line."""

from math import ceil, floor
from statistics import fmean
from typing import NamedTuple

# In the units of the SVG's view box, which is 320 by 130.
LEFT, RIGHT, TOP, BOTTOM = 20, 314, 8, 112
MOST_MARKS = 4


class TrendChart(NamedTuple):
    games: str  # a path, with a dot for each
    mean: str
    coach: int  # its y
    marks: list[tuple[int, int]]  # a number of rows, and its y
    first: float  # the mean's two ends
    last: float


def trend_chart(rows: list[float], coach_rows: float) -> TrendChart:
    low, high = floor(min(*rows, coach_rows - 0.2)), ceil(max(*rows, coach_rows + 0.2))
    reach = max(2, len(rows) // 8)
    means = [fmean(rows[max(0, index - reach) : index + reach + 1]) for index in range(len(rows))]

    def y(value: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low))

    def places(values: list[float]) -> list[str]:
        step = (RIGHT - LEFT) / len(values)
        return [f"{LEFT + step * (index + 0.5):.0f} {y(value)}" for index, value in enumerate(values)]

    return TrendChart(
        games="".join(f"M{place}h0" for place in places(rows)),
        mean=f"M{' '.join(places(means))}" if len(rows) > reach + 2 else "",
        coach=y(coach_rows),
        marks=[(mark, y(mark)) for mark in range(low, high + 1, ceil((high - low) / MOST_MARKS))],
        first=means[0],
        last=means[-1],
    )
