"""Chaining steps into proofs, the shortest first."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain

from games.coach.codes import History
from games.coach.facts import Fact
from games.coach.proofs.elimination import by_elimination, clashes, without_misplaced
from games.coach.proofs.knowledge import Knowledge, opposite
from games.coach.proofs.steps import MOST_STEPS, Form, Proof, Step
from games.coach.proofs.sums import Sum, sums_of_pairs, sums_of_rows
from games.rules import Level

Chain = tuple[Step, ...]


class Prover:
    def __init__(self, level: Level, history: History) -> None:
        self.level, self.history = level, [(tuple(pegs), hint) for pegs, hint in history]
        self._sums = sums_of_rows(level, self.history)

    @cached_property
    def _with_pairs(self) -> list[Sum]:
        return self._sums + sums_of_pairs(self.level, self.history)

    def steps(self, known: Knowledge, *, comparing: bool) -> Iterator[Step]:
        """Each that says something new, or finds what is known to be impossible."""
        if impossible := clashes(known):
            yield from impossible
            return
        of_sums = (step for one in (self._with_pairs if comparing else self._sums) for step in one.steps(known))
        for step in chain(of_sums, by_elimination(known), without_misplaced(known, self.history)):
            new = tuple(fact for fact in step.facts if not known.holds(fact))
            if new or not step.facts:
                yield step._replace(facts=new)

    def direct(self, told: Knowledge, *, comparing: bool, most_steps: int = MOST_STEPS) -> list[Proof]:
        chains = self._chains(told.copy(), {}, comparing, most_steps)
        return [_pruned(steps[-1].facts, steps) for steps in chains]

    def by_supposing(self, told: Knowledge, fact: Fact) -> Proof | None:
        supposed, known = opposite(fact), told.copy()
        known.add(supposed)
        start = Step(Form.SUPPOSE, facts=(supposed,))
        impossible = (
            steps for steps in self._chains(known, {supposed: (start,)}, True, MOST_STEPS) if not steps[-1].facts
        )
        steps = next(impossible, None)
        # The supposition comes first, even where some steps hold without it.
        return _pruned((fact,), (start, *(step for step in steps if step != start))) if steps else None

    def exhaust(self, known: Knowledge, *, comparing: bool) -> None:
        """Add all that follows directly, however many steps it takes."""
        while facts := [fact for step in self.steps(known, comparing=comparing) for fact in step.facts]:
            for fact in facts:
                known.add(fact)

    def _chains(
        self, known: Knowledge, origins: dict[Fact, Chain], comparing: bool, most_steps: int
    ) -> Iterator[Chain]:
        while True:
            found = [(*_behind(step, origins), step) for step in self.steps(known, comparing=comparing)]
            found = sorted((steps for steps in found if len(steps) <= most_steps), key=len)
            if impossible := [steps for steps in found if not steps[-1].facts]:
                yield impossible[0]
            if impossible or not found:
                return
            for steps in found:
                new = [fact for fact in steps[-1].facts if not known.holds(fact)]
                if new and len(steps) == len(found[0]):
                    yield steps
                    for fact in new:
                        known.add(fact)
                        origins[fact] = steps


def _behind(step: Step, origins: dict[Fact, Chain]) -> Iterable[Step]:
    return dict.fromkeys(earlier for premise in step.premises for earlier in origins.get(premise, ()))


def _pruned(facts: tuple[Fact, ...], steps: Chain) -> Proof:
    """An earlier step keeps only the facts that a later one uses."""
    used = {premise for step in steps for premise in step.premises}
    earlier = (
        step._replace(facts=tuple(fact for fact in step.facts if fact in used) or step.facts) for step in steps[:-1]
    )
    return Proof(facts, (*earlier, steps[-1]))
