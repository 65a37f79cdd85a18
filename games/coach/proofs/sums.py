"""Nearly every step says one thing: some terms add up to a known total, so one of them cannot be too large or small.

The pegs that counted are a sum over colours, and those in place a sum over slots. Two rows give a difference.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from games.coach.codes import History
from games.coach.facts import Fact
from games.coach.proofs.knowledge import Knowledge, Reasons
from games.coach.proofs.steps import Form, Step
from games.rules import Guess, Hint, Level

# More differences than these are too many to compare by eye.
MOST_COLOURS_CHANGED = 4
MOST_SLOTS_CHANGED = 3
UNBOUNDED = 99


class Bounds(NamedTuple):
    low: int
    high: int
    why_low: Reasons
    why_high: Reasons


class ColourTerm(NamedTuple):
    colour: int
    values: tuple[int, ...]  # by its copies in the code. They only rise, or only fall

    def bounds(self, known: Knowledge) -> Bounds:
        colour, values = self
        fewest, most = values[known.least[colour]], values[known.most[colour]]
        why_fewest = known.why_least[colour] if fewest != values[0] else ()
        why_most = known.why_most[colour] if most != values[-1] else ()
        return (
            Bounds(fewest, most, why_fewest, why_most)
            if values[0] < values[-1]
            else Bounds(most, fewest, why_most, why_fewest)
        )

    def within(self, low: int, high: int) -> Fact:
        copies = [count for count, value in enumerate(self.values) if low <= value <= high]
        return (
            Fact("at_least", self.colour, copies=copies[0])
            if copies[0]
            else Fact("at_most", self.colour, copies=copies[-1])
        )


class SlotTerm(NamedTuple):
    """1 if the slot has one colour, -1 if it has another, and otherwise 0."""

    slot: int
    plus: int | None
    minus: int | None = None

    def bounds(self, known: Knowledge) -> Bounds:
        high, why_high = self._reach(known, self.plus, self.minus)
        low, why_low = self._reach(known, self.minus, self.plus)
        return Bounds(-low, high, why_low, why_high)

    def within(self, low: int, high: int) -> Fact:
        is_sure = low > 0 or high < 0
        colour = self.plus if low > 0 or high == 0 else self.minus
        assert colour is not None
        return Fact("at" if is_sure else "not_at", colour, slot=self.slot)

    def _reach(self, known: Knowledge, gaining: int | None, losing: int | None) -> tuple[int, Reasons]:
        placed = known.placed.get(self.slot)
        if placed and placed.colour == losing:
            return -1, (placed,)
        if gaining is None:
            return 0, ()
        reasons = known.barred.get((self.slot, gaining))
        return (0, reasons) if reasons else (1, ())


class Sum(NamedTuple):
    terms: Sequence[ColourTerm | SlotTerm]
    total: int
    rows: tuple[int, ...]
    if_full: Form  # when the others leave little of the total
    if_needed: Form  # when they cannot reach it

    def steps(self, known: Knowledge) -> Iterator[Step]:
        bounds = [term.bounds(known) for term in self.terms]
        spare = self.total - sum(one.low for one in bounds)
        excess = sum(one.high for one in bounds) - self.total
        if spare < 0 or excess < 0:
            reasons = (one.why_low if spare < 0 else one.why_high for one in bounds)
            yield Step(self.if_full if spare < 0 else self.if_needed, self.rows, joined(*reasons))
            return
        found: defaultdict[tuple[Form, Reasons], list[Fact]] = defaultdict(list)
        for index, (term, own) in enumerate(zip(self.terms, bounds, strict=True)):
            others = bounds[:index] + bounds[index + 1 :] if own.high - own.low > min(spare, excess) else []
            if own.high - own.low > spare:
                found[self.if_full, joined(*(one.why_low for one in others))].append(
                    term.within(-UNBOUNDED, own.low + spare)
                )
            if own.high - own.low > excess:
                found[self.if_needed, joined(*(one.why_high for one in others))].append(
                    term.within(own.high - excess, UNBOUNDED)
                )
        for (form, premises), facts in found.items():
            yield Step(form, self.rows, premises, tuple(facts))


def joined(*reasons: Reasons) -> Reasons:
    return tuple(dict.fromkeys(fact for some in reasons for fact in some))


def sums_of_rows(level: Level, history: History) -> list[Sum]:
    whole = _colour_terms(level, lambda colour, copies: copies)
    sums = [
        one for number, row in enumerate(history, start=1) for one in _remembered(_sums_of_row, level, number, *row)
    ]
    return [Sum(whole, level.pegs, (), Form.CODE_FULL, Form.CODE_NEEDS), *sums]


def sums_of_pairs(level: Level, history: History) -> list[Sum]:
    pairs = combinations(enumerate(history, start=1), 2)
    return [
        one for (a, first), (b, second) in pairs for one in _remembered(_sums_of_pair, level, (a, b), first, second)
    ]


@lru_cache(maxsize=2000)
def _remembered(make: Callable[..., Iterator[Sum]], *arguments: Hashable) -> tuple[Sum, ...]:
    """Making a puzzle tries the same rows again and again."""
    return tuple(make(*arguments))


def _sums_of_row(level: Level, number: int, pegs: Guess, hint: Hint) -> Iterator[Sum]:
    slots = tuple(SlotTerm(slot, peg) for slot, peg in enumerate(pegs) if peg is not None)
    exact, counted, rows = hint[0], sum(hint), (number,)
    yield Sum(
        _colour_terms(level, lambda colour, copies: min(copies, pegs.count(colour))),
        counted,
        rows,
        Form.COUNTED_FULL if counted else Form.NOTHING_COUNTED,
        Form.COUNTED_NEEDS if counted < len(slots) else Form.ALL_COUNTED,
    )
    if counted:
        if_full, if_needed = (
            Form.PLACED_FULL if exact else Form.NONE_PLACED,
            Form.PLACED_NEEDS if exact < len(slots) else Form.ALL_PLACED,
        )
        yield Sum(slots, exact, rows, if_full, if_needed)
        unfound = _colour_terms(level, lambda colour, copies: max(0, copies - pegs.count(colour)))
        yield Sum(unfound, level.pegs - counted, rows, Form.REST_FULL, Form.REST_NEEDS)


def _sums_of_pair(
    level: Level, rows: tuple[int, int], first: tuple[Guess, Hint], second: tuple[Guess, Hint]
) -> Iterator[Sum]:
    (old, old_hint), (new, new_hint) = first, second
    colours = _colour_terms(
        level, lambda colour, copies: min(copies, new.count(colour)) - min(copies, old.count(colour))
    )
    if 0 < len(colours) <= MOST_COLOURS_CHANGED and set(old) & set(new) - {None}:
        yield Sum(colours, sum(new_hint) - sum(old_hint), rows, Form.COMPARE_COLOURS, Form.COMPARE_COLOURS)
    slots = tuple(SlotTerm(slot, new[slot], old[slot]) for slot in range(level.pegs) if new[slot] != old[slot])
    if 0 < len(slots) <= min(MOST_SLOTS_CHANGED, level.pegs - 1):
        yield Sum(slots, new_hint[0] - old_hint[0], rows, Form.COMPARE_SLOTS, Form.COMPARE_SLOTS)


def _colour_terms(level: Level, value: Callable[[int, int], int]) -> tuple[ColourTerm, ...]:
    counts = range(min(level.max_repeats, level.pegs) + 1)
    terms = (ColourTerm(colour, tuple(value(colour, copies) for copies in counts)) for colour in range(level.colours))
    return tuple(term for term in terms if term.values[0] != term.values[-1])
