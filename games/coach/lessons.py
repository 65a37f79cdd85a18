"""Which proof to tell next. Each may rest on the facts that were told before it."""

from collections.abc import Callable, Collection, Iterator
from itertools import islice

from games.coach.codes import History, fitting
from games.coach.facts import Fact
from games.coach.proofs.knowledge import Knowledge, certain_of
from games.coach.proofs.prover import Prover
from games.coach.proofs.steps import Hardness, Proof
from games.rules import Level

MOST_A_ROW = 4
MOST_SUPPOSED = 24  # facts tried, each of which takes a search


def next_clue(level: Level, history: History, told: Collection[Fact] = ()) -> Proof | None:
    """Whatever in `told` is not certain is ignored."""
    certain = certain_of(fitting(level, history))
    return next_proof(Prover(level, history), Knowledge(level, filter(certain.holds, told)), certain)


def lessons_of_row(prover: Prover, told: Knowledge, before: Knowledge, certain: Knowledge) -> list[Proof]:
    """A few that prove what the latest row made certain. They are added to `told`."""
    lessons: list[Proof] = []
    while len(lessons) < MOST_A_ROW and any(not (before.holds(fact) or told.holds(fact)) for fact in certain.facts()):
        hardest = Hardness.COMPARING if lessons[1:] else Hardness.SUPPOSING
        proof = next_proof(prover, told, certain, hardest, lambda fact: not before.holds(fact))
        if proof is None:
            break
        lessons.append(tell(told, proof))
    return lessons


def solution(prover: Prover, told: Knowledge, certain: Knowledge) -> Iterator[Proof]:
    """One clue after another, for as long as there are any. They are added to `told`."""
    while proof := next_proof(prover, told, certain):
        yield tell(told, proof)


def next_proof(
    prover: Prover,
    told: Knowledge,
    certain: Knowledge,
    hardest: Hardness = Hardness.SUPPOSING,
    is_wanted: Callable[[Fact], bool] = lambda fact: True,
) -> Proof | None:
    """In the simplest form that has one."""
    if told.is_solved:
        return None
    for comparing in (False, True):
        proofs = [proof for proof in prover.direct(told, comparing=comparing) if any(map(is_wanted, proof.facts))]
        if proofs:
            return min(proofs, key=lambda proof: len(proof.steps) + min(map(_dullness, proof.facts)))
    return supposing(prover, told, filter(is_wanted, certain.facts())) if hardest == Hardness.SUPPOSING else None


def supposing(prover: Prover, told: Knowledge, facts: Iterator[Fact]) -> Proof | None:
    untold = islice((fact for fact in facts if not told.holds(fact)), MOST_SUPPOSED)
    return next(filter(None, (prover.by_supposing(told, fact) for fact in untold)), None)


def tell(told: Knowledge, proof: Proof) -> Proof:
    for fact in proof.facts:
        told.add(fact)
    return proof


def _dullness(fact: Fact) -> float:
    """In steps: a peg in its slot is worth a longer proof than a peg that is not."""
    if fact.copies is None:
        return 0 if fact.kind == "at" else 1.5
    return 0.4 if fact.kind == "at_least" or fact.copies == 0 else 2.5
