"""Codes as pairs of integers, so that one pass of bit operations scores millions of them.

`pegs` has four bits a slot. `tally` has a field for each colour, with one bit set per copy: the bits
that two tallies share are then the pegs that two codes share, wherever those stand. A field never has room
for a whole row of one colour, which lets 7 pegs of 10 colours fit. That last copy is shared only when all are exact.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from games.rules import Code, Guess, Hint, Level

Words = NDArray[np.unsignedinteger[Any]]
Index = slice | NDArray[Any]

EMPTY = 0xF
MOST_SECRETS = 50_000_000
MANY_SECRETS = 1_000_000


@dataclass(frozen=True)
class Packed:
    level: Level
    pegs: Words
    tally: Words

    def __len__(self) -> int:
        return len(self.pegs)

    def __getitem__(self, index: Index) -> Self:
        return type(self)(self.level, self.pegs[index], self.tally[index])

    def slots(self) -> NDArray[np.uint8]:
        """One line of colours for each code."""
        shifts = np.arange(self.level.pegs, dtype=self.pegs.dtype)[::-1] * 4
        return ((self.pegs[:, None] >> shifts) & 0xF).astype(np.uint8)

    def colours_in(self, slot: int) -> NDArray[np.uint8]:
        return (self.pegs >> (4 * (self.level.pegs - 1 - slot))).astype(np.uint8) & np.uint8(0xF)

    def codes(self) -> list[Code]:
        return [tuple(code) for code in self.slots().tolist()]


def pack(level: Level, slots: ArrayLike) -> Packed:
    word, width = _layout(level)
    colours: NDArray[Any] = np.asarray(slots, dtype=word)
    pegs, tally = np.zeros((2, len(colours)), dtype=word)
    for slot in range(level.pegs):
        pegs = pegs << 4 | colours[:, slot]
    for colour in range(level.colours):
        copies = np.minimum((colours == colour).sum(axis=1), width).astype(word)
        tally |= ((word(1) << copies) - 1) << (colour * width)
    return Packed(level, pegs, tally)


def pack_guess(level: Level, guess: Guess) -> Packed:
    if len(guess) != level.pegs or any(peg is not None and peg not in range(level.colours) for peg in guess):
        raise ValueError(f"{guess} is not a row of {level.pegs} slots and {level.colours} colours.")
    return pack(level, [[EMPTY if peg is None else peg for peg in guess]])


def all_secrets(level: Level) -> Packed:
    """In ascending order. Built on first use: Extreme's take 78 MB, and the largest custom level's 160 MB."""
    if level.secret_count > MOST_SECRETS:
        raise ValueError(f"The coach handles up to {MOST_SECRETS:,} secrets.")
    tables = _large_tables if level.secret_count > MANY_SECRETS else _small_tables
    return replace(tables(replace(level, rows=1)), level=level)


def _build_table(level: Level) -> Packed:
    word, width = _layout(level)
    pegs, tally = np.zeros((2, 1), dtype=word)
    for slot in range(level.pegs):
        new_pegs, new_tally = [], []
        for colour in range(level.colours):
            lowest = 1 << (colour * width)
            has_room = (tally & (lowest << (width - 1)) == 0) | (level.max_repeats >= level.pegs)
            counted = tally[has_room]
            new_pegs.append(pegs[has_room] | (colour << (4 * slot)))
            new_tally.append(counted | (counted & (lowest * (2 ** (width - 1) - 1))) << 1 | lowest)
        pegs, tally = np.concatenate(new_pegs), np.concatenate(new_tally)
    return Packed(level, pegs, tally)


_small_tables, _large_tables = lru_cache(maxsize=6)(_build_table), lru_cache(maxsize=2)(_build_table)


def tables_built() -> int:
    return _small_tables.cache_info().misses + _large_tables.cache_info().misses


def hint_numbers(guesses: Packed, secrets: Packed) -> NDArray[np.uint8]:
    """The hint of each guess against each secret, as a number below `hint_count`."""
    slots = guesses.level.pegs
    sevens, eights = int("7" * slots, 16), int("8" * slots, 16)
    different = guesses.pegs[:, None] ^ secrets.pegs
    # Adding 7 to a slot's low three bits carries into the fourth just when one of them is set.
    inexact = np.bitwise_count(((different & sevens) + sevens | different) & eights)
    shared = np.bitwise_count(guesses.tally[:, None] & secrets.tally)
    if guesses.level.max_repeats >= slots:
        shared = np.maximum(shared, np.uint8(slots) - inexact)
    numbers: NDArray[np.uint8] = inexact * np.uint8(slots + 1) + shared
    return numbers


def copies_of(codes: Packed, colour: int) -> NDArray[np.uint8]:
    level, width = codes.level, _layout(codes.level)[1]
    copies: NDArray[np.uint8] = np.bitwise_count(codes.tally & ((2**width - 1) << (colour * width)))
    if level.max_repeats >= level.pegs:
        copies[codes.pegs == colour * int("1" * level.pegs, 16)] = level.pegs
    return copies


def number_of(level: Level, hint: Hint) -> int:
    """-1 if there is no such hint."""
    return next((number for number in range(hint_count(level)) if hint_of(level, number) == tuple(hint)), -1)


def hint_count(level: Level) -> int:
    return (level.pegs + 1) ** 2


def hint_of(level: Level, number: int) -> Hint:
    inexact, shared = divmod(number, level.pegs + 1)
    return Hint(level.pegs - inexact, shared - (level.pegs - inexact))


def _layout(level: Level) -> tuple[type[np.uint32] | type[np.uint64], int]:
    width = min(level.max_repeats, max(1, level.pegs - 1))
    bits = max(4 * level.pegs, width * level.colours)
    if level.pegs > 15 or bits > 64:
        raise ValueError("The coach handles up to 15 pegs, and up to 64 for colours times repeats.")
    return np.uint32 if bits <= 32 else np.uint64, width
