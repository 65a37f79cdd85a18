from enum import StrEnum
from typing import NamedTuple

from games.rules.levels import Level
from games.rules.pegs import Code, Guess
from games.rules.refused import Refused
from games.rules.scoring import Hint, score


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    RESIGNED = "resigned"
    UNFINISHED = "unfinished"


class Move(NamedTuple):
    hint: Hint
    status: Status


def play(level: Level, secret: Code, row: int, guess: Guess) -> Move:
    """Play a guess as row number `row` (from 1) of an open board, or raise `Refused`."""
    if not 1 <= row <= level.rows:
        raise Refused("wrong_row")
    placed = [peg for peg in guess if peg is not None]
    if len(guess) != level.pegs or not all(0 <= peg < level.colours for peg in placed):
        raise Refused("bad_guess")
    if not placed:
        raise Refused("empty_row")
    if row == level.rows and len(placed) < level.pegs:
        raise Refused("last_row_incomplete")

    hint = score(secret, guess)
    if hint.exact == level.pegs:
        return Move(hint, Status.WON)
    return Move(hint, Status.LOST if row == level.rows else Status.PLAYING)
