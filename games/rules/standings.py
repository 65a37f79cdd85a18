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
    absent: bool = False  # its player never came
    timed_out: bool = False  # in a last call, so it has lost to every crack


def places(finishes: Sequence[Finish]) -> list[int]:
    """Of each board, in the order given. Those who did not crack the code share the last."""
    winners = sorted(
        (index for index, finish in enumerate(finishes) if finish.status == Status.WON),
        key=lambda index: (finishes[index].rows, finishes[index].time),
    )
    placed = {index: place for place, index in enumerate(winners, start=1)}
    return [placed.get(index, len(winners) + 1) for index in range(len(finishes))]


def is_settled(one: Finish, other: Finish, *, cut_short: bool) -> bool:
    """Whether their places say who did better. In a race that was `cut_short`, one of them might still have."""
    if one.absent or other.absent:
        return False
    return not (cut_short and (_could_beat(one, other) or _could_beat(other, one)))


def _could_beat(rival: Finish, leader: Finish) -> bool:
    was_stopped = rival.status == Status.UNFINISHED and not rival.timed_out
    return was_stopped and (leader.status != Status.WON or rival.rows + 1 < leader.rows)
