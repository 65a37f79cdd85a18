"""A worked example of each form of reasoning, which Learn shows before it first needs that form."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from random import Random
from typing import NamedTuple

from games.coach.codes import History
from games.coach.ladder import RUNGS, STAGES
from games.coach.lessons import tell
from games.coach.proofs.knowledge import Knowledge
from games.coach.proofs.prover import Prover
from games.coach.proofs.steps import Form, Proof
from games.coach.puzzles import draw_row
from games.coach.questions import make_question
from games.rules import LEVELS, Code, Guess, Level, draw_secret, score

CANDIDATES = 8


class Example(NamedTuple):
    level: Level
    history: History
    proof: Proof


@cache
def example_of(form: Form) -> Example:
    """Always the same one, with as little to read as a short search finds."""
    if form == Form.SUPPOSE:  # the only form that is more than one step
        stage = next(number for number, stage in enumerate(STAGES) if form in stage.forms)
        question = make_question(stage * RUNGS, "example")
        return Example(question.level, question.history, question.proof)
    return min(islice(_examples(form, Random(form.value)), CANDIDATES), key=_length)


def _examples(form: Form, chance: Random) -> Iterator[Example]:
    level = LEVELS["easy"]
    while True:
        secret = draw_secret(level, chance)
        rows: list[Code] = []
        for _ in range(chance.randint(1, 2)):
            rows.append(draw_row(level, rows, chance, comparing=True))
        # Short of the code itself, only a row with empty slots has every peg in place.
        played: list[Guess] = [(*secret[:2], None, None)] if form == Form.ALL_PLACED else [*rows]
        if secret not in played and len(set(played)) == len(played):
            yield from islice(_uses_of(form, level, [(row, score(secret, row)) for row in played]), 1)


def _uses_of(form: Form, level: Level, history: History) -> Iterator[Example]:
    prover, known = Prover(level, history), Knowledge(level)
    while proofs := prover.direct(known, comparing=form in (Form.COMPARE_COLOURS, Form.COMPARE_SLOTS), most_steps=1):
        for proof in proofs:
            if proof.steps[0].form == form:
                yield Example(level, history, proof)
        tell(known, proofs[0])


def _length(example: Example) -> int:
    [step] = example.proof.steps
    return len(example.history) + len(step.premises) + len(step.facts)
