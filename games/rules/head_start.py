"""A head start: pegs of the secret, given as free rows of one peg."""

from collections.abc import Iterable

from games.rules.levels import Level
from games.rules.pegs import Code
from games.rules.scoring import Hint

STAY_HIDDEN = 2


def longest_head_start(level: Level) -> int:
    return level.pegs - STAY_HIDDEN


def free_rows(secret: Code, slots: Iterable[int]) -> list[tuple[tuple[int | None, ...], Hint]]:
    return [(tuple(peg if slot == given else None for slot, peg in enumerate(secret)), Hint(1, 0)) for given in slots]
