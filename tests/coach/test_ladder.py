"""The pace of Learn's ladder, for simulated learners."""

from math import exp
from random import Random
from statistics import mean

import pytest

from games.coach.ladder import RUNGS, STAGES, STEPS, Place, first_step_of, step_numbered
from games.coach.questions import make_question

STAGE_OF = {form: number for number, stage in enumerate(STAGES) for form in stage.forms}


@pytest.fixture(scope="module")
def questions():
    return [[make_question(rung, str(seed)) for seed in range(2)] for rung in range(len(STAGES) * RUNGS)]


def hardness_of(question):
    stage = max(STAGE_OF[form] for form in question.forms)
    return stage + len(question.proof.steps) + len(question.history) / 2 + 2 * (question.level.pegs - 4)


def climb(questions, ability, growth, turns=300):
    """A learner's chance falls with the form, the steps and the rows of the very question that is asked.

    A puzzle is harder than its stage's hardest question, and cannot be guessed. Returns each turn's step and result.
    """
    chance, place, record = Random(1), Place(), []
    for turn in range(turns):
        question = chance.choice(questions[place.rung - bool(place.puzzle)])
        knows = chance.random() < 1 / (1 + exp(hardness_of(question) + bool(place.puzzle) - ability - growth * turn))
        is_right = knows or (not place.puzzle and chance.random() < 1 / len(question.colours))
        place = place.after(is_right=is_right)
        record.append((place.step, is_right))
    return record


def test_strong_and_weak_learners_both_get_about_three_in_four_and_never_lose_a_step(questions):
    weak, strong = climb(questions, 3.5, 0.004), climb(questions, 9, 0.01)
    for record in (weak, strong):
        steps, results = zip(*record, strict=True)
        assert mean(results[50:]) == pytest.approx(0.75, abs=0.07)
        assert list(steps) == sorted(steps)
    assert first_step_of(1) <= weak[50][0] < first_step_of(2) <= weak[-1][0] < first_step_of(4)
    assert first_step_of(5) <= strong[75][0] < first_step_of(6) <= strong[-1][0]


def test_someone_who_is_always_right_climbs_a_step_each_time_and_the_steps_never_end(questions):
    assert [step for step, _ in climb(questions, 50, 0, turns=100)] == list(range(2, 102))
    assert [step_numbered(len(STEPS) + number) for number in range(1, 15)] == STEPS[-7:] * 2
