"""Rows without luck: a board's rows, with what each hint saved or cost by chance taken out."""

from collections.abc import Mapping, Sequence
from math import log2
from typing import NamedTuple

from games.coach.codes import History, fitting, split
from games.rules import Hint, Level
from games.rules.scoring import rows_against_hints

# By a level's pegs: what any doubt costs, and each bit of it. `python -m scripts.fit_rows_needed` fits them.
# Stored figures were made with these, so changing them calls for a migration that has the boards scored again.
ROWS_NEEDED = {3: (-0.089, 0.429), 4: (0.075, 0.345), 5: (0.102, 0.318), 6: (0.095, 0.273), 7: (0.091, 0.257)}


class Played(NamedTuple):
    level: Level
    history: History
    given: History
    cut_short: bool = False


def score_boards(boards: Sequence[Played]) -> list[tuple[float, int]]:
    """Of each: its rows without luck, and how many went against a hint."""
    figures = []
    for level, history, given, cut_short in boards:
        rows = (rows_if_played_out if cut_short else rows_without_luck)(level, history, given)
        figures.append((rows, rows_against_hints(history, given)))
    return figures


def rows_without_luck(level: Level, history: History, given: History = ()) -> float:
    """Of a finished board. One that ends without a win is a miss, which counts as the level's rows + 1."""
    luck, _ = _luck_and_codes_left(level, history, given)
    is_won = bool(history) and history[-1][1] == (level.pegs, 0)
    return (len(history) if is_won else level.rows + 1) + luck


def rows_if_played_out(level: Level, history: History, given: History = ()) -> float:
    """The rows without luck of a board that was cut short, had the coach finished it."""
    luck, codes = _luck_and_codes_left(level, history, given)
    return min(len(history) + luck + _rows_needed(level, codes), level.rows + 1)


def _luck_and_codes_left(level: Level, history: History, given: History) -> tuple[float, int]:
    secrets, luck, codes = fitting(level, given), 0.0, level.secret_count
    for number, (guess, hint) in enumerate(history, start=1):
        parts = split(secrets, guess)
        if hint not in parts.sizes:
            raise ValueError("No secret fits these hints.")
        luck += luck_of(level, parts.sizes, Hint(*hint), level.rows - number)
        secrets, codes = parts.part(hint), parts.sizes[hint]
    return luck, codes


def luck_of(level: Level, sizes: Mapping[Hint, int], hint: Hint, rows_left: int) -> float:
    """The rows that this hint saved, against the mean of all that could have come."""
    needed = {
        other: 0 if other.exact == level.pegs else min(_rows_needed(level, size), rows_left + 1)
        for other, size in sizes.items()
    }
    return sum(size * needed[other] for other, size in sizes.items()) / sum(sizes.values()) - needed[hint]


def _rows_needed(level: Level, codes: int) -> float:
    """By the coach, on average."""
    doubt, per_bit = ROWS_NEEDED[min(max(level.pegs, min(ROWS_NEEDED)), max(ROWS_NEEDED))]
    return 1 + doubt * (codes > 1) + per_bit * log2(codes)
