"""What is certain about the secret, and the rows that prove it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from games.coach.codes import History
from games.coach.evidence import Evidence, Groups
from games.rules import Level


class Fact(NamedTuple):
    kind: Literal["at", "not_at", "at_least", "at_most"]
    colour: int
    slot: int | None = None  # from 0, for "at" and "not_at"
    copies: int | None = None  # for the other two
    rows: tuple[int, ...] = ()  # from 1


def deduce(level: Level, history: History) -> list[Fact]:
    """All that holds for every secret that still fits, but not for every secret of the level."""
    if not history:
        return []
    evidence = Evidence(level, history)
    return [proved(evidence, claim, len(history)) for claim in claims(evidence, len(history))]


def claims(evidence: Evidence, rows: int) -> Iterator[Fact]:
    """The facts after the first rows, without their proofs."""
    fitting = evidence.fitting(rows)
    for slot, by_group in enumerate(evidence.colours):
        possible, at_first = by_group[fitting].any(axis=0), by_group.any(axis=0)
        if possible.sum() == 1 < at_first.sum():
            yield Fact("at", int(possible.argmax()), slot=slot)
        for colour in np.flatnonzero(at_first & ~possible).tolist():
            yield Fact("not_at", colour, slot=slot)
    for colour, by_group in enumerate(evidence.copies):
        counts, counts_at_first = (np.flatnonzero(some.any(axis=0)).tolist() for some in (by_group[fitting], by_group))
        if counts[0] > counts_at_first[0]:
            yield Fact("at_least", colour, copies=counts[0])
        if counts[-1] < counts_at_first[-1]:
            yield Fact("at_most", colour, copies=counts[-1])


def proved(evidence: Evidence, claim: Fact, rows: int) -> Fact:
    return claim._replace(rows=evidence.proof(_failing(evidence, claim), rows))


def _failing(evidence: Evidence, claim: Fact) -> Groups:
    if claim.slot is not None:
        others = np.arange(evidence.level.colours) != claim.colour
        table, counter = evidence.colours[claim.slot], others if claim.kind == "at" else ~others
    else:
        counts = np.arange(evidence.level.pegs + 1) - (claim.copies or 0)
        table, counter = evidence.copies[claim.colour], counts < 0 if claim.kind == "at_least" else counts > 0
    return np.asarray(table[:, counter].any(axis=1))
