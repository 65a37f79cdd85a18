"""Where to draw each racer's codes left, row by row. The scale is logarithmic."""

from math import ceil, log10
from typing import NamedTuple

from games.models import Board, Review

# In the units of the SVG's view box, which is 340 by 190.
LEFT, RIGHT, TOP, BOTTOM = 66, 330, 10, 168
TINTS = 5


class Line(NamedTuple):
    board: Board
    points: str
    tint: str


class Chart(NamedTuple):
    lines: list[Line]
    counts: list[int]
    count_marks: list[tuple[int, int]]  # a count, and its y
    row_marks: list[tuple[int, int]]  # a row, and its x


def chart_of(reviews: list[Review], subject: Board) -> Chart:
    start, rows = subject.game.rules.secret_count, max(len(review.counts) - 1 for review in reviews)

    def x(row: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * row / rows)

    def y(count: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * log10(count) / log10(start))

    def line(review: Review, tint: str) -> Line:
        return Line(review.board, " ".join(f"{x(row)},{y(count)}" for row, count in enumerate(review.counts)), tint)

    [own] = [review for review in reviews if review.pk == subject.pk]
    rivals = [review for review in reviews if review is not own]
    lines = [line(review, str(index) if index < TINTS else "crowd") for index, review in enumerate(rivals)]
    powers = [10**power for power in range(int(log10(start / 2)) + 1)]
    return Chart(
        lines=[line(own, "own"), *lines],
        counts=own.counts,
        count_marks=[(count, y(count)) for count in [*powers, start]],
        row_marks=[(row, x(row)) for row in range(0, rows + 1, ceil(rows / 10))],
    )
