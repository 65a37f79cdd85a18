from games.coach.codes import History, fitting
from games.coach.endgame import FEW, HORIZON, Endgame
from games.coach.search import most_telling, most_telling_that_fits
from games.rules import Code, Level


def suggest(level: Level, history: History, free_rows: int = 0, must_fit: bool = False) -> Code:
    """The strongest guess found. The same input always gets the same answer.

    The history's length says how many rows are left, unless its first `free_rows` cost none.
    """
    secrets, rows_left = fitting(level, history), level.rows - len(history) + free_rows
    if len(secrets) == 0:
        raise ValueError("No secret fits these hints.")
    if rows_left == 1:
        return secrets[:1].codes()[0]
    if len(secrets) <= FEW:
        endgame = Endgame(secrets)
        return (endgame.best_that_fits if must_fit else endgame.best)(rows_left if rows_left > 0 else HORIZON)[0]
    return (most_telling_that_fits if must_fit else most_telling)(secrets).guess
