"""What is known of a secret, and on which stated facts each part of that rests."""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import Self

import numpy as np
from numpy.typing import NDArray

from games.coach.codes import CHUNK
from games.coach.facts import Fact
from games.coach.packing import Packed, copies_of
from games.rules import Code, Level

Reasons = tuple[Fact, ...]


class Knowledge:
    """It draws by itself only what needs no step: that a taken slot has no other colour, and the like."""

    def __init__(self, level: Level, facts: Iterable[Fact] = ()) -> None:
        self.level, self.cap = level, min(level.max_repeats, level.pegs)
        self.least, self.most = [0] * level.colours, [self.cap] * level.colours
        self.why_least: list[Reasons] = [()] * level.colours
        self.why_most: list[Reasons] = [()] * level.colours
        self.placed: dict[int, Fact] = {}  # by slot
        self.barred: dict[tuple[int, int], Reasons] = {}  # by slot and colour
        for fact in facts:
            self.add(fact)

    def copy(self) -> Self:
        other = copy(self)
        vars(other).update({name: copy(value) for name, value in vars(self).items() if name != "level"})
        return other

    @property
    def is_solved(self) -> bool:
        return len(self.placed) == self.level.pegs

    @property
    def open_choices(self) -> int:
        """Of a colour for a slot."""
        return self.level.pegs * self.level.colours - len(self.barred) - len(self.placed)

    def holds(self, fact: Fact) -> bool:
        if fact.slot is None:
            copies = fact.copies or 0
            return self.least[fact.colour] >= copies if fact.kind == "at_least" else self.most[fact.colour] <= copies
        if fact.kind == "not_at":
            return (fact.slot, fact.colour) in self.barred
        return fact.slot in self.placed and self.placed[fact.slot].colour == fact.colour

    def add(self, fact: Fact) -> None:
        colour, level = fact.colour, self.level
        if self.holds(fact):
            return
        if fact.slot is None and fact.kind == "at_least":
            self.least[colour], self.why_least[colour] = fact.copies or 0, (fact,)
        elif fact.slot is None:
            self.most[colour], self.why_most[colour] = fact.copies or 0, (fact,)
        elif fact.kind == "not_at":
            self.barred[fact.slot, colour] = (fact,)
        else:
            self.placed.setdefault(fact.slot, fact)
            for other in range(level.colours):
                if other != colour:
                    self.barred.setdefault((fact.slot, other), (fact,))
        own = tuple(placed for placed in self.placed.values() if placed.colour == colour)
        if len(own) > self.least[colour]:
            self.least[colour], self.why_least[colour] = len(own), own
        if len(own) >= self.most[colour]:
            for slot in set(range(level.pegs)) - {placed.slot for placed in own}:
                self.barred.setdefault((slot, colour), (*own, *self.why_most[colour]))

    def facts(self) -> Iterator[Fact]:
        """The most telling first."""
        level = self.level
        yield from self.placed.values()
        for colour in range(level.colours):
            yield from (Fact("at_least", colour, copies=copies) for copies in range(1, self.least[colour] + 1))
            yield from (Fact("at_most", colour, copies=copies) for copies in range(self.most[colour], self.cap))
        yield from (Fact("not_at", colour, slot=slot) for slot, colour in sorted(self.barred))


def opposite(fact: Fact) -> Fact:
    if fact.copies is None:
        return fact._replace(kind="not_at" if fact.kind == "at" else "at")
    if fact.kind == "at_least":
        return fact._replace(kind="at_most", copies=fact.copies - 1)
    return fact._replace(kind="at_least", copies=fact.copies + 1)


def is_true_of(code: Code, fact: Fact) -> bool:
    if fact.slot is not None:
        return (code[fact.slot] == fact.colour) == (fact.kind == "at")
    surplus = code.count(fact.colour) - (fact.copies or 0)
    return surplus >= 0 if fact.kind == "at_least" else surplus <= 0


def all_about(level: Level, code: Code) -> Knowledge:
    known = Knowledge(level, (Fact("at", colour, slot=slot) for slot, colour in enumerate(code)))
    for colour in range(level.colours):
        known.add(Fact("at_most", colour, copies=code.count(colour)))
    return known


def certain_of(secrets: Packed) -> Knowledge:
    """All that these secrets have in common."""
    level, known = secrets.level, Knowledge(secrets.level)
    seen, counts = [0] * level.pegs, [0] * level.colours  # sets, as bits
    for start in range(0, len(secrets), CHUNK):
        some = secrets[start : start + CHUNK]
        seen = [bits | _as_bits(some.colours_in(slot)) for slot, bits in enumerate(seen)]
        counts = [bits | _as_bits(copies_of(some, colour)) for colour, bits in enumerate(counts)]
    for slot, bits in enumerate(seen):
        if bits.bit_count() == 1:
            known.add(Fact("at", bits.bit_length() - 1, slot=slot))
        for colour in range(level.colours):
            if not bits >> colour & 1:
                known.add(Fact("not_at", colour, slot=slot))
    for colour, bits in enumerate(counts):
        known.add(Fact("at_least", colour, copies=(bits & -bits).bit_length() - 1))
        known.add(Fact("at_most", colour, copies=bits.bit_length() - 1))
    return known


def _as_bits(numbers: NDArray[np.uint8]) -> int:
    return int(np.bitwise_or.reduce(np.uint16(1) << numbers))
