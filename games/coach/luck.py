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


class Stage(NamedTuple):
    luck: float  # so far
    played_out: float  # the rows without luck, were the coach to take over here


def score_boards(boards: Sequence[Played]) -> list[tuple[float, int]]:
    """Of each: its rows without luck, and how many went against a hint."""
    figures = []
    for level, history, given, cut_short in boards:
        rows = (rows_if_played_out if cut_short else rows_without_luck)(level, history, given)
        figures.append((rows, rows_against_hints(history, given)))
    return figures


def rows_without_luck(level: Level, history: History, given: History = ()) -> float:
    """Of a finished board. One that ends without a win is a miss, which counts as the level's rows + 1."""
    is_won = bool(history) and history[-1][1] == (level.pegs, 0)
    return (len(history) if is_won else level.rows + 1) + stages_of(level, history, given)[-1].luck


def rows_if_played_out(level: Level, history: History, given: History = ()) -> float:
    """The rows without luck of a board that was cut short, had the coach finished it."""
    return stages_of(level, history, given)[-1].played_out


def stages_of(level: Level, history: History, given: History = ()) -> list[Stage]:
    """Before the first row, and after each."""
    secrets, luck = fitting(level, given), 0.0
    stages = [Stage(luck, _rows_needed(level, level.secret_count))]
    for number, (guess, hint) in enumerate(history, start=1):
        parts = split(secrets, guess)
        if hint not in parts.sizes:
            raise ValueError("No secret fits these hints.")
        luck += luck_of(level, parts.sizes, Hint(*hint), level.rows - number)
        secrets = parts.part(hint)
        stages.append(Stage(luck, min(number + luck + _rows_needed(level, parts.sizes[hint]), level.rows + 1)))
    return stages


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
