"""The guided first game, on Starter. Nothing of it is stored: the page sends back the rows so far.

Each row is scored against a code drawn from those that fit the earlier hints, which is the same to the player as one
drawn at the start. The first rows are steered to the hints that teach most.
"""

from itertools import permutations
from random import Random
from typing import NamedTuple

from games import rules
from games.coach.codes import History
from games.rules import Code, Guess, Hint, Refused, score
from games.rules.levels import PRESETS

LEVEL = PRESETS["starter"]
ROWS_WITHOUT_A_WIN = 2  # or a fluke would end the lesson
FREE_ROWS = 3  # after these, a row has to fit the hints. Such rows always win within those that are left


class Turn(NamedTuple):
    hint: Hint | None  # None if the row was not played, because it cannot be the code
    suggestion: Code  # one that fits every hint


def play(history: History, guess: Guess, chance: Random) -> Turn:
    """Raises `Refused`."""
    codes = _fitting(history)
    if not codes:
        raise Refused("bad_guess")
    if len(history) >= FREE_ROWS and guess not in codes:
        return Turn(None, chance.choice(codes))
    if len(history) < ROWS_WITHOUT_A_WIN:
        codes = [code for code in codes if code != guess] or codes
    if not history and len(guess) == LEVEL.pegs:
        codes = [code for code in codes if all(score(code, guess))] or codes  # both kinds of marker
    hint = rules.play(LEVEL, chance.choice(codes), len(history) + 1, guess).hint
    return Turn(hint, chance.choice(_fitting([*history, (guess, hint)])))


def _fitting(history: History) -> list[Code]:
    codes = permutations(range(LEVEL.colours), LEVEL.pegs)
    return [code for code in codes if all(score(code, pegs) == hint for pegs, hint in history)]
