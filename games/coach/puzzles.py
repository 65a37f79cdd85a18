"""Positions to practise from: puzzles, and any point of a finished game."""

from random import Random
from statistics import mean
from typing import NamedTuple

import numpy as np

from games.coach.codes import History, fitting, split
from games.coach.evidence import Evidence
from games.coach.facts import claims, proved
from games.coach.packing import MANY_SECRETS, all_secrets
from games.coach.search import sample
from games.rules import Code, Level, draw_secret, score

DIFFICULTIES = ("gentle", "tricky", "fiendish")
TRIES_A_ROW = 12
JURY = 2000


class Puzzle(NamedTuple):
    secret: Code
    rows: tuple[Code, ...]  # which leave only the secret, and none of which can be dropped
    hardness: float  # how many rows it takes to prove one of its pegs, on average


def make_puzzle(level: Level, difficulty: str, seed: int) -> Puzzle:
    """The easiest, the middle one or the hardest of a few. Rows of few colours tend to have short proofs."""
    chance, each = Random(seed), 1 if level.secret_count > MANY_SECRETS else 3
    made = [_make(level, colours, chance) for colours in (2, 3, level.colours) * each]
    made.sort(key=lambda puzzle: puzzle.hardness)
    return made[DIFFICULTIES.index(difficulty) * (len(made) - 1) // 2]


def draw_fitting(level: Level, history: History, seed: int) -> Code:
    secrets = fitting(level, history)
    index = Random(seed).randrange(len(secrets))
    return secrets[index : index + 1].codes()[0]


def _make(level: Level, colours: int, chance: Random) -> Puzzle:
    secret, left, rows = draw_secret(level, chance), all_secrets(level), []
    rng = np.random.default_rng(chance.getrandbits(64))
    while len(left) > 1:
        jury = sample(left, JURY, rng)
        guesses = [guess for _ in range(TRIES_A_ROW) if (guess := _draw_row(level, colours, chance)) != secret]
        guess = min(guesses, key=lambda guess: len(split(jury, guess).part(score(secret, guess))))
        left = split(left, guess).part(score(secret, guess))
        rows.append(guess)

    evidence, count = Evidence(level, [(row, score(secret, row)) for row in rows]), len(rows)
    needed = evidence.proof(~evidence.fitting(count), count)
    evidence.keep_only(needed)
    hardness = mean(len(proved(evidence, claim, count).rows) for claim in claims(evidence, count) if claim.kind == "at")
    return Puzzle(secret, tuple(rows[number - 1] for number in needed), hardness)


def _draw_row(level: Level, colours: int, chance: Random) -> Code:
    return tuple(chance.choices(chance.sample(range(level.colours), min(colours, level.colours)), k=level.pegs))
