"""How well the coach and the bots play, and what a review costs."""

import argparse
import resource
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from random import Random
from statistics import mean
from time import perf_counter

from tqdm import tqdm

from games.coach import History, suggest
from games.coach.bots import bot_guess
from games.coach.codes import split
from games.coach.lessons import lessons_of_row, next_clue
from games.coach.packing import all_secrets
from games.coach.proofs.knowledge import Knowledge, certain_of
from games.coach.proofs.prover import Prover
from games.coach.puzzles import DIFFICULTIES, make_puzzle
from games.coach.review import review
from games.rules import LEVELS, Code, Hint, Level, draw_secret, score
from games.rules.levels import PRESETS

SECRETS = {"intermediate": 500, "hard": 200, "extreme": 200}
BOT_GAMES = 100


def rows_to_crack(level: Level, secret: Code, choose: Callable[[History], Code]) -> int:
    """A loss scores the level's rows + 1, as on the leaderboards."""
    history: list[tuple[Code, Hint]] = []
    while len(history) < level.rows:
        guess = choose(tuple(history))
        history.append((guess, score(secret, guess)))
        if guess == secret:
            return len(history)
    return level.rows + 1


def seeded_secrets(level: Level, count: int) -> list[Code]:
    rng = Random(2026)
    return [draw_secret(level, rng) for _ in range(count)]


def measure_suggest() -> None:
    for key, level in LEVELS.items():
        secrets = seeded_secrets(level, SECRETS[key]) if key in SECRETS else all_secrets(level).codes()
        choose = cache(lambda history, level=level: suggest(level, history))
        rows = [rows_to_crack(level, secret, choose) for secret in tqdm(secrets, key, leave=False)]
        print(f"suggest, {key}: {sum(rows)} rows for {len(rows)} secrets, mean {mean(rows):.3f}, most {max(rows)}")


def measure_bots() -> None:
    for key, level in LEVELS.items():
        means = {}
        for strength in ("casual", "steady", "expert"):
            games = tqdm(list(enumerate(seeded_secrets(level, BOT_GAMES))), f"{key} {strength}", leave=False)
            means[strength] = mean(
                rows_to_crack(level, secret, lambda rows: bot_guess(level, rows, strength, seed))  # noqa: B023
                for seed, secret in games
            )
        print(f"bots, {key}:", ", ".join(f"{strength} {rows:.2f}" for strength, rows in means.items()))


def cold_review(key: str, seed: int) -> tuple[float, float]:
    """Ten rows that each tell little, which is the costly case, with no table built yet."""
    level, rng = LEVELS[key], Random(seed)
    secret = draw_secret(level, rng)
    guesses = [rng.choices(rng.sample(range(level.colours), 1 + seed % 3), k=level.pegs) for _ in range(10)]
    start = perf_counter()
    review(level, [(guess, score(secret, guess)) for guess in guesses])
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return perf_counter() - start, peak / (1e6 if sys.platform == "darwin" else 1e3)


def measure_reviews() -> None:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh_processes:
        for key in LEVELS:
            seconds, megabytes = zip(*fresh_processes.map(cold_review, [key] * 6, range(6)), strict=True)
            print(f"review, {key}: slowest of 6 {max(seconds):.3f} s, peak {max(megabytes):.0f} MB")


def measure_practice() -> None:
    """With the level's table built, as it is once a practice game has shown its count."""
    for key, level in LEVELS.items():
        all_secrets(level)
        clues, rows, rng = [], [], Random(key)
        for secret in seeded_secrets(level, 4):
            history: list[tuple[Code, Hint]] = []
            while len(history) < 8:
                guess = draw_secret(level, rng)
                history.append((guess, score(secret, guess)))
                clues.append(timed(next_clue, level, history))
                rows.append(timed(suggest, level, history))
        puzzles = {name: max(timed(make_puzzle, level, name, seed) for seed in range(3)) for name in DIFFICULTIES}
        print(f"practice, {key}: slowest of 32 clues {max(clues):.3f} s, of 32 suggested rows {max(rows):.3f} s")
        print("  of 3 puzzles:", ", ".join(f"{name} {seconds:.2f} s" for name, seconds in puzzles.items()))


def share_with_a_proof(level: Level, games: int) -> float:
    """Of the rows that make something certain, in games by the casual and the steady bot."""
    proved = []
    for seed, secret in enumerate(seeded_secrets(level, games)):
        history: list[tuple[Code, Hint]] = []
        left, told, certain = all_secrets(level), Knowledge(level), Knowledge(level)
        while (
            len(history) < level.rows
            and (guess := bot_guess(level, history, ("casual", "steady")[seed % 2], seed)) != secret
        ):
            history.append((guess, score(secret, guess)))
            left = split(left, guess).part(history[-1][1])
            before, certain = certain, certain_of(left)
            if not all(map(before.holds, certain.facts())):
                proved.append(bool(lessons_of_row(Prover(level, history), told, before, certain)))
    return mean(proved)


def measure_proofs() -> None:
    for key, level in PRESETS.items():
        print(f"proofs, {key}: {share_with_a_proof(level, 20 if key == 'extreme' else 100):.1%}", flush=True)


def timed(job: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    job(*arguments)
    return perf_counter() - start


if __name__ == "__main__":
    parts = {
        "reviews": measure_reviews,
        "practice": measure_practice,
        "proofs": measure_proofs,
        "suggest": measure_suggest,
        "bots": measure_bots,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    for name in [only] if only else parts:
        parts[name]()
