"""The ways to win: when a game is decided, and its points."""

from collections.abc import Callable
from typing import NamedTuple

from games.play.state import Board, Ending, Game
from games.rules import Mode


class Scoring(NamedTuple):
    points: Callable[[Game, Board], int]
    ends_early: Callable[[Game], bool] | None = None  # asked whenever a board stops while others still play


def rows_saved(game: Game, board: Board) -> int:
    return game.rules.rows + 1 - board.row_count if board.is_won else 0


def _one_for_each_board(game: Game, board: Board) -> int:
    return len(game.sides) if board.is_won else 0


MODES: dict[str, Scoring] = {
    Mode.FEWEST_ROWS: Scoring(points=rows_saved),
    Mode.FIRST_TO_CRACK: Scoring(points=_one_for_each_board, ends_early=lambda game: game.wins > 0),
}


def was_cut_short(mode: str, ending: str) -> bool:
    """Whether its unfinished boards were stopped by the host, who ended it or removed their players."""
    return ending == Ending.HOST or (ending == Ending.FINISHED and not MODES[mode].ends_early)
