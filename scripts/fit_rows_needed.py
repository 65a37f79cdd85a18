"""Prints the weights for `ROWS_NEEDED` in games/coach/luck.py, fitted to the coach's own play.

They are chosen so that, along its games, the rows needed are 1 more than they are expected to be after the next hint.
That takes far fewer games than counting the rows to each end would.
"""

from functools import cache
from math import log2
from random import Random

import numpy as np

from games.coach import partition, suggest
from games.rules import Hint, Level, draw_secret, score
from games.rules.levels import PRESETS

GAMES = {"starter": 100, "easy": 360, "intermediate": 100, "hard": 40, "extreme": 20}


def terms(codes: int) -> np.ndarray:
    return np.array([codes > 1, log2(codes)])


def fit(level: Level, games: int) -> np.ndarray:
    @cache
    def move(history: tuple[tuple[tuple[int, ...], Hint], ...]) -> tuple[tuple[int, ...], dict[Hint, int]]:
        guess = suggest(level, history)
        return guess, partition(level, history, guess)

    chance, win, left, right = Random(1), Hint(level.pegs, 0), np.zeros((2, 2)), np.zeros(2)
    for _ in range(games):
        secret, history, guess = draw_secret(level, chance), (), None
        while guess != secret:
            guess, sizes = move(history)
            codes = sum(sizes.values())
            others = [size for hint, size in sizes.items() if hint != win]
            after = sum(size / codes * terms(size) for size in others)
            left += np.outer(terms(codes), terms(codes) - after)
            right += terms(codes) * sum(others) / codes
            history = (*history, (guess, score(secret, guess)))
    return np.linalg.solve(left, right)


if __name__ == "__main__":
    for key, games in GAMES.items():
        doubt, per_bit = fit(PRESETS[key], games)
        print(f"{PRESETS[key].pegs}: ({doubt:.3f}, {per_bit:.3f}),  # {key}", flush=True)
