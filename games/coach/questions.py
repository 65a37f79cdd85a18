"""Learn's questions. They need no table of codes, so a page can make one while it is asked for."""

from random import Random
from typing import NamedTuple

from games.coach.codes import History
from games.coach.facts import Fact
from games.coach.ladder import RUNGS, STAGES, Stage
from games.coach.proofs.knowledge import Knowledge, all_about, is_true_of
from games.coach.proofs.steps import MOST_STEPS, Form, Proof
from games.coach.puzzles import draw_row, prover_for
from games.rules import Code, Level, draw_secret, score
from games.rules.levels import PRESETS

CHANGES_TRIED = 150
FACTS_SUPPOSED = 4


class Question(NamedTuple):
    """Which of the colours is `fact` certain of? It is of just one."""

    level: Level
    history: History
    fact: Fact
    proof: Proof
    colours: list[int]
    counter_examples: dict[int, Code]  # for each wrong colour, a code that fits

    @property
    def forms(self) -> set[Form]:
        return {step.form for step in self.proof.steps}


def make_question(rung: int, seed: str) -> Question:
    """The same for the same seed. Higher rungs have longer proofs, more rows and more colours to choose from."""
    chance, stage, height = Random(seed), STAGES[rung // RUNGS], rung % RUNGS
    while True:
        if question := _try_one(stage, height, chance):
            return question


def _try_one(stage: Stage, height: int, chance: Random) -> Question | None:
    level, most_steps = PRESETS[stage.level], min(MOST_STEPS, stage.steps + height // 2)
    secret = draw_secret(level, chance)
    comparing = Form.COMPARE_SLOTS in stage.forms or not stage.forms
    rows: list[Code] = []
    for _ in range(3):
        rows.append(draw_row(level, rows, chance, comparing=comparing))
    if secret in rows or len(set(rows)) < len(rows) or not (proofs := _proofs(stage, secret, rows, most_steps)):
        return None
    longest = max(len(proof.steps) for proof in proofs)
    proof = chance.choice([proof for proof in proofs if len(proof.steps) == longest])
    fact = chance.choice([fact for fact in proof.facts if _can_be_asked(fact)])

    spare = [number for number in range(1, len(rows) + 1) if number not in proof.rows]
    kept = sorted([*proof.rows, *spare[: height // 2]])
    history = [(rows[number - 1], score(secret, rows[number - 1])) for number in kept]
    steps = tuple(step._replace(rows=tuple(kept.index(row) + 1 for row in step.rows)) for step in proof.steps)
    others = _others_that_fit(level, secret, history, chance)
    wrong: dict[int, Code] = {}
    for colour in chance.sample(range(level.colours), level.colours):
        against = next((code for code in others if not is_true_of(code, fact._replace(colour=colour))), None)
        if against and len(wrong) <= height // 2:
            wrong[colour] = against
    return (
        Question(level, history, fact, Proof((fact,), steps), sorted([fact.colour, *wrong]), wrong) if wrong else None
    )


def _proofs(stage: Stage, secret: Code, rows: list[Code], most_steps: int) -> list[Proof]:
    """Those that use the stage's forms, and none of a later one."""
    level, later = PRESETS[stage.level], STAGES[STAGES.index(stage) + 1 :]
    prover, nothing = prover_for(level, secret, rows), Knowledge(level)
    if Form.SUPPOSE in stage.forms:
        direct = nothing.copy()
        prover.exhaust(direct, comparing=True)
        facts = [fact for fact in all_about(level, secret).facts() if fact.slot is None and not direct.holds(fact)]
        proofs = list(filter(None, (prover.by_supposing(nothing, fact) for fact in facts[:FACTS_SUPPOSED])))
    else:
        comparing = not any(Form.COMPARE_SLOTS in one.forms for one in later)
        proofs = prover.direct(nothing, comparing=comparing, most_steps=most_steps)

    def suits(proof: Proof) -> bool:
        forms = {step.form for step in proof.steps}
        is_new = not forms.isdisjoint(stage.forms) or (not stage.forms and len(proof.steps) > 1)
        return is_new and len(proof.steps) <= most_steps and all(forms.isdisjoint(one.forms) for one in later)

    return [proof for proof in proofs if suits(proof) and any(map(_can_be_asked, proof.facts))]


def _can_be_asked(fact: Fact) -> bool:
    return (fact.kind, fact.copies) in (("at", None), ("not_at", None), ("at_least", 1), ("at_most", 0))


def _others_that_fit(level: Level, secret: Code, history: History, chance: Random) -> list[Code]:
    """The secret, and some codes that small changes lead to."""
    found = [secret]
    for _ in range(CHANGES_TRIED):
        code, (left, right) = list(chance.choice(found)), chance.sample(range(level.pegs), 2)
        code[left], code[right] = code[right], chance.choice([code[left], chance.randrange(level.colours)])
        if level.admits(tuple(code)) and all(score(code, pegs) == hint for pegs, hint in history):
            found.append(tuple(code))
    return found
