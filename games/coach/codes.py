"""Which secrets still fit, exactly."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log2

import numpy as np
from numpy.typing import NDArray

from games.coach.packing import Packed, all_secrets, hint_count, hint_numbers, hint_of, number_of, pack_guess
from games.rules import Guess, Hint, Level

History = Sequence[tuple[Guess, Hint]]

CHUNK = 1 << 16  # small enough for the processor's cache


@dataclass(frozen=True)
class Split:
    """How one guess divides some secrets."""

    secrets: Packed
    numbers: NDArray[np.uint8]

    @cached_property
    def sizes(self) -> dict[Hint, int]:
        level = self.secrets.level
        sizes = np.zeros(hint_count(level), dtype=np.int64)
        for start in range(0, len(self.numbers), CHUNK):
            sizes += np.bincount(self.numbers[start : start + CHUNK], minlength=len(sizes))
        return {hint_of(level, number): size for number, size in enumerate(sizes.tolist()) if size}

    def expected_left(self) -> float:
        return sum(size * size for size in self.sizes.values()) / len(self.secrets)

    def expected_bits(self) -> float:
        total = len(self.secrets)
        return sum(size / total * log2(total / size) for size in self.sizes.values())

    def part(self, hint: Hint) -> Packed:
        return self.secrets[np.flatnonzero(self.numbers == number_of(self.secrets.level, hint))]


def split(secrets: Packed, guess: Guess) -> Split:
    packed, numbers = pack_guess(secrets.level, guess), np.empty(len(secrets), dtype=np.uint8)
    for start in range(0, len(secrets), CHUNK):
        numbers[start : start + CHUNK] = hint_numbers(packed, secrets[start : start + CHUNK])
    return Split(secrets, numbers)


def fitting(level: Level, history: History) -> Packed:
    secrets = all_secrets(level)
    for guess, hint in history:
        secrets = split(secrets, guess).part(hint)
    return secrets


def codes_left(level: Level, history: History) -> int:
    """How many secrets fit every hint so far."""
    return len(fitting(level, history)) if history else level.secret_count


def partition(level: Level, history: History, guess: Guess) -> dict[Hint, int]:
    """How many of the secrets that fit would give each hint. Hints that none gives are left out."""
    return split(fitting(level, history), guess).sizes
