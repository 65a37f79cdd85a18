"""Rows without luck: a board's rows, with what each hint saved or cost by chance taken out."""

from collections.abc import Mapping, Sequence
from math import log2
from typing import NamedTuple

from games.coach.codes import History, fitting, split
from games.rules import Guess, Hint, Level, score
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
    codes: int  # that fit


class Figures(NamedTuple):
    """Of a finished board. Each has a column of that name."""

    rows_without_luck: float
    against_hints: int
    codes_at_crack: int | None
    tosses_lost: int


def score_boards(boards: Sequence[Played]) -> list[Figures]:
    return [_figures_of(*board) for board in boards]


def rows_without_luck(level: Level, history: History, given: History = ()) -> float:
    """Of a finished board. One that ends without a win is a miss, which counts as the level's rows + 1."""
    return _figures_of(level, history, given, cut_short=False).rows_without_luck


def _figures_of(level: Level, history: History, given: History, cut_short: bool) -> Figures:
    stages = stages_of(level, history, given)
    is_won = bool(history) and history[-1][1] == (level.pegs, 0)
    rows = (len(history) if is_won else level.rows + 1) + stages[-1].luck
    tosses_lost = sum(
        stage.codes == 2 and hint[0] < level.pegs and _could_win(level, guess, [*given, *history[:number]])
        for number, (stage, (guess, hint)) in enumerate(zip(stages, history, strict=False))
    )
    return Figures(
        stages[-1].played_out if cut_short else rows,
        rows_against_hints(history, given),
        stages[-2].codes if is_won else None,
        tosses_lost,
    )


def _could_win(level: Level, guess: Guess, known: History) -> bool:
    code = tuple(peg for peg in guess if peg is not None)
    return len(code) == level.pegs and level.admits(code) and all(score(code, row) == hint for row, hint in known)


def stages_of(level: Level, history: History, given: History = ()) -> list[Stage]:
    """Before the first row, and after each."""
    secrets, luck = fitting(level, given), 0.0
    stages = [Stage(luck, _rows_needed(level, len(secrets)), len(secrets))]
    for number, (guess, hint) in enumerate(history, start=1):
        parts = split(secrets, guess)
        if hint not in parts.sizes:
            raise ValueError("No secret fits these hints.")
        luck += luck_of(level, parts.sizes, Hint(*hint), level.rows - number)
        secrets = parts.part(hint)
        played_out = number + luck + _rows_needed(level, len(secrets))
        stages.append(Stage(luck, min(played_out, level.rows + 1), len(secrets)))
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
