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
