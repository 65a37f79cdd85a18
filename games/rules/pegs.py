"""Rows of pegs, and their short text form: one digit a peg, and a dot for an empty slot."""

from collections.abc import Sequence

Code = tuple[int, ...]
Guess = Sequence[int | None]

PALETTE_SIZE = 10
EMPTY = "."


def write_pegs(pegs: Guess) -> str:
    return "".join([EMPTY if peg is None else str(peg) for peg in pegs])


def read_pegs(text: str) -> tuple[int | None, ...]:
    return tuple(None if letter == EMPTY else int(letter) for letter in text)


def read_code(text: str) -> Code:
    return tuple(map(int, text))
