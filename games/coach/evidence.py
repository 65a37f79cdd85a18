"""Which rows rule out which secrets, summed up so that any set of rows can be tried at once.

Secrets that go against the same rows form a group. A set of rows proves a claim if it rules out every group in which
the claim fails for some secret.
"""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from games.coach.codes import CHUNK, History, split
from games.coach.packing import Packed, all_secrets, copies_of, number_of
from games.rules import Level

Groups = NDArray[np.bool_]

SMALLEST_UP_TO = 3  # rows. A longer proof has no row to spare, but may not be the shortest
MOST_GROUPS = 1 << 12  # after which the numbers that no secret has are given up


class Evidence:
    def __init__(self, level: Level, history: History) -> None:
        self.level, secrets = level, all_secrets(level)
        # A row that ruled out nothing new is never needed. The others each have a bit, in the order played.
        self._numbers: list[int] = []
        group_of, against, left = np.zeros(len(secrets), np.uint32), np.zeros(1, np.uint64), secrets
        for number, (guess, hint) in enumerate(history, start=1):
            parts = split(left, guess)
            if len(after := parts.part(hint)) == len(left):
                continue
            numbers = parts.numbers if left is secrets else split(secrets, guess).numbers
            group_of <<= 1
            group_of |= numbers != number_of(level, hint)
            against = np.stack([against, against | np.uint64(1 << len(self._numbers))], axis=1).ravel()
            if len(against) > MOST_GROUPS:
                against = _renumber(group_of, against)
            self._numbers.append(number)
            left = after
        if len(left) == 0:
            raise ValueError("No secret fits these hints.")
        colours, copies = _sum_up(secrets, group_of, len(against))
        real = colours[0].any(axis=1)
        self._against = against[real]
        self.colours = colours[:, real]  # by slot, group and colour: whether some secret has it there
        self.copies = copies[:, real]  # by colour, group and number: whether some secret has that many

    def fitting(self, rows: int) -> Groups:
        """The groups that the first rows leave."""
        groups: Groups = self._against & np.uint64((1 << self._bits(rows)) - 1) == 0
        return groups

    def proof(self, failing: Groups, rows: int) -> tuple[int, ...]:
        """Numbers from among the first rows that rule these groups out, none of which can be dropped."""
        against, bits = self._against[failing], range(self._bits(rows))
        for size in range(SMALLEST_UP_TO):
            for chosen in combinations(bits, size):
                still_failing = against[against & np.uint64(sum(1 << bit for bit in chosen)) == 0]
                if last := int(np.bitwise_and.reduce(still_failing)) & ((1 << len(bits)) - 1):
                    return self._numbered([*chosen, (last & -last).bit_length() - 1])
        kept = list(bits)
        for bit in bits:
            if (against & np.uint64(sum(1 << other for other in kept if other != bit))).all():
                kept.remove(bit)
        return self._numbered(kept)

    def _bits(self, rows: int) -> int:
        return sum(number <= rows for number in self._numbers)

    def _numbered(self, bits: list[int]) -> tuple[int, ...]:
        return tuple(sorted(self._numbers[bit] for bit in bits))


def _renumber(group_of: NDArray[np.uint32], against: NDArray[np.uint64]) -> NDArray[np.uint64]:
    used = np.zeros(len(against), bool)
    used[group_of] = True
    group_of[...] = (np.cumsum(used, dtype=np.uint32) - 1)[group_of]
    return against[used]


def _sum_up(secrets: Packed, group_of: NDArray[np.uint32], groups: int) -> tuple[Groups, Groups]:
    level = secrets.level
    colours = np.zeros((level.pegs, groups * level.colours), bool)
    copies = np.zeros((level.colours, groups * (level.pegs + 1)), bool)
    for start in range(0, len(secrets), CHUNK):
        some, group = secrets[start : start + CHUNK], group_of[start : start + CHUNK].astype(np.intp)
        by_colour, by_copies = group * level.colours, group * (level.pegs + 1)
        for slot in range(level.pegs):
            colours[slot][by_colour + some.colours_in(slot)] = True
        for colour in range(level.colours):
            copies[colour][by_copies + copies_of(some, colour)] = True
    return colours.reshape(level.pegs, groups, -1), copies.reshape(level.colours, groups, -1)
