"""Facts, against brute force."""

from functools import cache
from itertools import product
from random import Random

import pytest

from games.coach import Fact, deduce, evidence
from games.rules import LEVELS, Hint, Level, score

SMALL = [LEVELS["easy"], Level(4, 4, 10, 4), Level(3, 4, 8, 1), Level(5, 3, 8, 2), Level(3, 2, 4, 2), Level(4, 4, 9, 1)]


@cache
def secrets_of(level):
    return [code for code in product(range(level.colours), repeat=level.pegs) if level.admits(code)]


def holds(fact, code):
    if fact.slot is not None:
        return (code[fact.slot] == fact.colour) == (fact.kind == "at")
    return code.count(fact.colour) >= fact.copies if fact.kind == "at_least" else code.count(fact.colour) <= fact.copies


def fitting(level, history):
    return [code for code in secrets_of(level) if all(score(code, guess) == hint for guess, hint in history)]


def informative_claims(level):
    colours = range(level.colours)
    claims = [Fact(kind, c, slot=s) for kind in ("at", "not_at") for c in colours for s in range(level.pegs)]
    claims += [
        Fact(kind, c, copies=n) for kind in ("at_least", "at_most") for c in colours for n in range(level.pegs + 1)
    ]
    return [claim for claim in claims if len({holds(claim, code) for code in secrets_of(level)}) == 2]


def random_history(level, rng, rows):
    secret, guesses = rng.choice(secrets_of(level)), [[0] * level.pegs]
    for _ in range(rows):
        fresh = [rng.choice([None, *range(level.colours), *range(level.colours)]) for _ in range(level.pegs)]
        changed = rng.randrange(level.pegs)
        near = [fresh[slot] if slot == changed else peg for slot, peg in enumerate(guesses[-1])]
        guesses.append(rng.choice([fresh, near]))
    return [(tuple(guess), score(secret, guess)) for guess in guesses[1:]]


@pytest.mark.parametrize("level", SMALL, ids=str)
def test_deduce_finds_every_fact_with_a_proof_that_has_no_row_to_spare(level, monkeypatch):
    monkeypatch.setattr(evidence, "MOST_GROUPS", 4)
    rng, claims = Random(1), informative_claims(level)
    for _ in range(25):
        history = random_history(level, rng, rng.randrange(8))
        left = fitting(level, history)
        true = [claim for claim in claims if all(holds(claim, code) for code in left)]
        tighter = {"at_least": 1, "at_most": -1}
        tightest = [f for f in true if f.slot is not None or f._replace(copies=f.copies + tighter[f.kind]) not in true]
        facts = deduce(level, history)
        assert sorted(fact._replace(rows=()) for fact in facts) == sorted(tightest)

        left_by = cache(lambda rows, history=history: fitting(level, [history[row - 1] for row in rows]))
        for fact in facts:
            assert all(holds(fact, code) for code in left_by(fact.rows))
            for dropped in fact.rows:
                assert not all(holds(fact, code) for code in left_by(tuple(r for r in fact.rows if r != dropped)))


def test_deduce_on_extreme():
    facts = deduce(LEVELS["extreme"], [((0, 0, 0, 0, 0, 0, 0), Hint(2, 0)), ((0, *[None] * 6), Hint(0, 1))])
    assert sorted(facts) == [
        Fact("at_least", 0, copies=2, rows=(1,)),
        Fact("at_most", 0, copies=2, rows=(1,)),
        Fact("not_at", 0, slot=0, rows=(2,)),
    ]


def test_hints_that_fit_nothing_prove_nothing():
    with pytest.raises(ValueError, match="No secret fits"):
        deduce(LEVELS["easy"], [((0, 1, 2, 3), Hint(3, 1))])
