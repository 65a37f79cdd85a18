from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from games.rules.board import Status


class Mode(StrEnum):
    FEWEST_ROWS = "fewest_rows"
    FIRST_TO_CRACK = "first_to_crack"


class Finish(NamedTuple):
    """How one board ended. `time` counts from the game's start, in any one unit."""

    status: Status
    rows: int
    time: float


class Standing(NamedTuple):
    place: int
    points: int


def standings(finishes: Sequence[Finish], *, ended_by_host: bool = False) -> list[Standing]:
    """The place and room points of each board, in the order given.

    One rule serves both modes, since a first-to-crack race has at most one winner.
    """
    winners = sorted(
        (index for index, finish in enumerate(finishes) if finish.status == Status.WON),
        key=lambda index: (finishes[index].rows, finishes[index].time),
    )
    rest = [finish for finish in finishes if finish.status != Status.WON]

    results = [Standing(place=len(winners) + 1, points=0)] * len(finishes)
    for place, index in enumerate(winners, start=1):
        # Otherwise a host in the lead could gain by ending the race early.
        spared = sum(ended_by_host and _could_beat(rival, finishes[index]) for rival in rest)
        results[index] = Standing(place, points=1 + len(finishes) - place - spared)
    return results


def _could_beat(rival: Finish, winner: Finish) -> bool:
    return rival.status == Status.UNFINISHED and rival.rows + 1 < winner.rows
