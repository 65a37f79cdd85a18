"""Positions to practise from: puzzles, and any point of a finished game."""

from itertools import islice
from random import Random
from typing import NamedTuple

from games.coach.codes import History, fitting
from games.coach.lessons import supposing, tell
from games.coach.proofs.knowledge import Knowledge, all_about
from games.coach.proofs.prover import Prover
from games.coach.proofs.steps import Hardness
from games.rules import Code, Level, draw_secret, score

DIFFICULTIES = {"gentle": Hardness.ONE_ROW, "tricky": Hardness.COMPARING, "fiendish": Hardness.SUPPOSING}
TRIES = 30
TRIES_A_ROW = 6
FACTS_SUPPOSED = 3
FEW_CHOICES_A_SLOT = 3
TRIES_A_LAST_ROW = 25
WEIGHT_OF_ALONE = 0.8


class Puzzle(NamedTuple):
    secret: Code
    rows: tuple[Code, ...]  # from which clues lead all the way to the secret
    difficulty: str  # by the hardest form that those need


def make_puzzle(level: Level, difficulty: str, seed: int) -> Puzzle:
    """A tiny level may have none that hard. Then it is a gentle one."""
    chance = Random(seed)
    make = {"gentle": _gentle_rows, "tricky": _rows_to_compare, "fiendish": _rows_that_need_supposing}[difficulty]
    for _ in range(TRIES):
        secret = draw_secret(level, chance)
        if rows := make(level, secret, chance):
            return Puzzle(secret, tuple(rows), difficulty)
    return Puzzle(secret, tuple(_gentle_rows(level, secret, chance)), "gentle")


def draw_fitting(level: Level, history: History, seed: int) -> Code:
    secrets = fitting(level, history)
    index = Random(seed).randrange(len(secrets))
    return secrets[index : index + 1].codes()[0]


def draw_row(level: Level, earlier: list[Code], chance: Random, *, comparing: bool) -> Code:
    """Of few colours or of many, or else an earlier one with a small change."""
    if comparing and earlier and chance.random() < 0.6:
        return _changed(level, chance.choice(earlier), chance)
    if chance.random() < 0.4:
        return draw_secret(level, chance)
    return tuple(
        chance.choices(chance.sample(range(level.colours), min(chance.randint(2, 3), level.colours)), k=level.pegs)
    )


def prover_for(level: Level, secret: Code, rows: list[Code]) -> Prover:
    return Prover(level, [(row, score(secret, row)) for row in rows])


def _gentle_rows(level: Level, secret: Code, chance: Random) -> list[Code]:
    rows: list[Code] = []
    known = Knowledge(level)
    while not known.is_solved:
        drawn = dict.fromkeys(draw_row(level, rows, chance, comparing=False) for _ in range(TRIES_A_ROW))
        tried = {
            row: _exhausted(level, secret, [*rows, row], known, False) for row in drawn if row not in (secret, *rows)
        }
        if tried:
            rows.append(max(tried, key=lambda row: sum(1 for _ in tried[row].facts())))
            known = tried[rows[-1]]
    return _without_spare_rows(level, secret, rows, Hardness.ONE_ROW)


def _rows_to_compare(level: Level, secret: Code, chance: Random) -> list[Code]:
    """Mostly small changes of earlier rows, which tell much when compared and little alone. Empty if it fails."""
    rows: list[Code] = []
    simple = known = Knowledge(level)
    while not known.is_solved and len(rows) <= 2 * level.pegs:
        drawn = dict.fromkeys(draw_row(level, rows, chance, comparing=True) for _ in range(TRIES_A_ROW))
        alone = {
            row: _exhausted(level, secret, [*rows, row], simple, False) for row in drawn if row not in (secret, *rows)
        }
        tried = {row: _exhausted(level, secret, [*rows, row], known, True) for row in alone if not alone[row].is_solved}
        if not tried:
            return []
        rows.append(min(tried, key=lambda row: tried[row].open_choices - WEIGHT_OF_ALONE * alone[row].open_choices))
        simple, known = alone[rows[-1]], tried[rows[-1]]
    return _without_spare_rows(level, secret, rows, Hardness.COMPARING) if known.is_solved else []


def _rows_that_need_supposing(level: Level, secret: Code, chance: Random) -> list[Code]:
    """A gentle puzzle, with a last row that no longer finishes it directly. Empty if it fails."""
    rows = _gentle_rows(level, secret, chance)[:-1]
    start = _exhausted(level, secret, rows, Knowledge(level), True)
    for _ in range(0 if start.is_solved else TRIES_A_LAST_ROW):
        tried = [*rows, draw_row(level, rows, chance, comparing=False)]
        if tried[-1] in (secret, *rows) or (known := _exhausted(level, secret, tried, start, True)).is_solved:
            continue
        if _is_solved(level, secret, tried, known, Hardness.SUPPOSING):
            return tried
    return []


def _changed(level: Level, row: Code, chance: Random) -> Code:
    slots = chance.sample(range(level.pegs), chance.randint(1, 2))
    return tuple(chance.randrange(level.colours) if slot in slots else peg for slot, peg in enumerate(row))


def _without_spare_rows(level: Level, secret: Code, rows: list[Code], hardest: Hardness) -> list[Code]:
    for row in list(rows):
        fewer = [other for other in rows if other != row]
        rows = fewer if _is_solved(level, secret, fewer, Knowledge(level), hardest) else rows
    return rows


def _is_solved(level: Level, secret: Code, rows: list[Code], start: Knowledge, hardest: Hardness) -> bool:
    prover, known, truth = prover_for(level, secret, rows), start.copy(), all_about(level, secret)
    while True:
        prover.exhaust(known, comparing=hardest > Hardness.ONE_ROW)
        if known.is_solved or hardest < Hardness.SUPPOSING or known.open_choices > level.pegs * FEW_CHOICES_A_SLOT:
            return known.is_solved
        untold = islice((fact for fact in truth.facts() if not known.holds(fact)), FACTS_SUPPOSED)
        if (proof := supposing(prover, known, untold)) is None:
            return False
        tell(known, proof)


def _exhausted(level: Level, secret: Code, rows: list[Code], start: Knowledge, comparing: bool) -> Knowledge:
    known = start.copy()
    prover_for(level, secret, rows).exhaust(known, comparing=comparing)
    return known
