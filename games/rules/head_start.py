"""Rows that a board is given free. A head start is some pegs of the secret, as free rows of one peg."""

from collections.abc import Iterable
from random import Random

from games.rules.levels import Level
from games.rules.pegs import Code, Guess, read_pegs, write_pegs
from games.rules.scoring import Hint, score

STAY_HIDDEN = 2

Given = tuple[tuple[int | None, ...], ...]


def longest_head_start(level: Level) -> int:
    return level.pegs - STAY_HIDDEN


def draw_head_start(secret: Code, pegs: int, chance: Random) -> Given:
    slots = sorted(chance.sample(range(len(secret)), pegs))
    return tuple(tuple(peg if slot == shown else None for slot, peg in enumerate(secret)) for shown in slots)


def free_rows(secret: Code, given: Iterable[Guess]) -> list[tuple[Guess, Hint]]:
    return [(pegs, score(secret, pegs)) for pegs in given]


def write_given(given: Given) -> str:
    return " ".join(map(write_pegs, given))


def read_given(text: str) -> Given:
    return tuple(map(read_pegs, text.split()))
