"""The ways to win: when a game is decided, and its places and points."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.play.state import Board, Ending
from games.rules import Finish, Mode, Standing, Status, standings


class Scoring(NamedTuple):
    is_decided_by: Callable[[Board], bool]  # whether this board's end ends the game while others still play
    standings: Callable[[Sequence[Board], Ending], list[Standing]]


def _fewest_rows(boards: Sequence[Board], ending: Ending) -> list[Standing]:
    # When such a race runs its course, the only unfinished boards are of players whom the host removed.
    return standings(_finishes(boards), ended_by_host=ending in (Ending.HOST, Ending.FINISHED))


def _first_to_crack(boards: Sequence[Board], ending: Ending) -> list[Standing]:
    return standings(_finishes(boards))


def _finishes(boards: Sequence[Board]) -> list[Finish]:
    return [Finish(Status(board.status), board.row_count, board.time_ms) for board in boards]


MODES: dict[str, Scoring] = {
    Mode.FEWEST_ROWS: Scoring(lambda board: False, _fewest_rows),
    Mode.FIRST_TO_CRACK: Scoring(lambda board: board.is_won, _first_to_crack),
}
