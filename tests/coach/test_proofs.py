"""Proofs, puzzles and Learn's questions, against brute force."""

from random import Random

import pytest

from benchmarks.coach import share_with_a_proof
from games.coach import Fact
from games.coach.ladder import RUNGS, STAGES
from games.coach.lessons import next_clue
from games.coach.proofs.knowledge import Knowledge, opposite
from games.coach.proofs.prover import Prover
from games.coach.proofs.steps import Form
from games.coach.puzzles import DIFFICULTIES, make_puzzle
from games.coach.questions import make_question
from games.rules import LEVELS, Hint, score
from games.rules.levels import PRESETS
from tests.coach.test_deducing import SMALL, fitting, holds, informative_claims, random_history


def check_proof(level, history, proof, told):
    """Each step must follow from its own rows and premises alone."""
    assert 1 <= len(proof.steps) <= 5
    available = set(told)
    for number, step in enumerate(proof.steps):
        if step.form == Form.SUPPOSE:
            assert (number, step.facts, proof.steps[-1].facts) == (0, tuple(map(opposite, proof.facts)), ())
        else:
            assert len(step.rows) <= 2
            assert set(step.premises) <= available
            left = [
                code
                for code in fitting(level, [history[row - 1] for row in step.rows])
                if all(holds(fact, code) for fact in step.premises)
            ]
            assert all(holds(fact, code) for fact in step.facts for code in left), step
            assert step.facts or (not left and proof.steps[0].form == Form.SUPPOSE), step
        available |= set(step.facts)
    assert proof.steps[0].form == Form.SUPPOSE or set(proof.facts) <= set(proof.steps[-1].facts)


def test_every_step_of_every_form_is_sound():
    rng, met = Random(3), set()
    for level in SMALL:
        claims = informative_claims(level)
        for _ in range(40):
            history = random_history(level, rng, rng.randint(1, 4))
            left, prover = fitting(level, history), Prover(level, history)
            true = [claim for claim in claims if all(holds(claim, code) for code in left)]
            told = rng.sample(true, rng.randint(0, min(3, len(true))))
            known = Knowledge(level, told)
            untold = [claim for claim in claims if not (known.holds(claim) or known.holds(opposite(claim)))]
            supposed = [prover.by_supposing(known, claim) for claim in rng.sample(untold, min(8, len(untold)))]
            for proof in [*prover.direct(known, comparing=True), *filter(None, supposed)]:
                check_proof(level, history, proof, told)
                assert all(holds(fact, code) for fact in proof.facts for code in left)
                met |= {step.form for step in proof.steps}
    assert met == set(Form)


@pytest.mark.parametrize(("key", "share"), [("starter", 0.9), ("easy", 0.9), ("classic", 0.9), ("intermediate", 0.8)])
def test_most_rows_that_make_something_certain_have_a_fact_to_show(key, share):
    assert share_with_a_proof(PRESETS[key], games=30) >= share


def test_red_counted_and_has_one_slot_left():
    proof = next_clue(
        LEVELS["easy"], [((0, 5, 0, 0), Hint(0, 2))], [Fact("at_least", colour, copies=1) for colour in (0, 5)]
    )
    assert proof.facts == (Fact("at", 0, slot=1),)
    assert [step.form for step in proof.steps] == [Form.NONE_PLACED, Form.ONLY_SLOT]


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("level", [*SMALL[:5], LEVELS["intermediate"]], ids=str)
def test_clues_solve_a_puzzle_and_its_grade_is_their_hardest(level, difficulty):
    secret, rows, grade = make_puzzle(level, difficulty, seed=5)
    history, told, clues = [(row, score(secret, row)) for row in rows], [], []
    assert secret not in rows
    while clue := next_clue(level, history, told):
        if level in SMALL:
            check_proof(level, history, clue, told)
        told += clue.facts
        clues.append(clue)
    assert {(fact.slot, fact.colour) for fact in told if fact.kind == "at"} == set(enumerate(secret))
    assert max(clue.hardness for clue in clues) == DIFFICULTIES[grade]
    assert grade == difficulty or level.secret_count < 300


@pytest.mark.parametrize("stage", range(len(STAGES)))
def test_a_question_has_one_right_answer_and_its_proof(stage):
    for rung in range(stage * RUNGS, (stage + 1) * RUNGS):
        level, history, fact, proof, colours, counter_examples = make_question(rung, "a seed")
        assert sorted([fact.colour, *counter_examples]) == colours != [fact.colour]
        for colour, code in counter_examples.items():
            assert level.admits(code)
            assert all(score(code, pegs) == hint for pegs, hint in history)
            assert not holds(fact._replace(colour=colour), code)
        assert not STAGES[stage].forms or {step.form for step in proof.steps} & set(STAGES[stage].forms)
        if level in SMALL:
            check_proof(level, history, proof, [])
