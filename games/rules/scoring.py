from collections.abc import Sequence
from typing import NamedTuple

from games.rules.pegs import Guess


class Hint(NamedTuple):
    exact: int
    misplaced: int


def score(secret: Sequence[int], guess: Guess) -> Hint:
    """The hint for a guess. Each peg of the secret counts once, and an empty slot never."""
    exact = sum(hidden == peg for hidden, peg in zip(secret, guess, strict=True))
    shared = sum(min(secret.count(colour), guess.count(colour)) for colour in set(secret))
    return Hint(exact, shared - exact)


def rows_against_hints(played: Sequence[tuple[Guess, Hint]], given: Sequence[tuple[Guess, Hint]] = ()) -> int:
    """How many complete rows an earlier hint had ruled out, be it that of a free row."""
    known, count = list(given), 0
    for guess, hint in played:
        code = tuple(peg for peg in guess if peg is not None)
        count += len(code) == len(guess) and any(score(code, earlier) != its_hint for earlier, its_hint in known)
        known.append((guess, hint))
    return count
