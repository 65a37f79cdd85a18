"""The path that Train follows, and how fast a player moves along it."""

from enum import StrEnum, auto
from typing import NamedTuple

from games.coach.proofs.steps import Form

RUNGS = 6  # in each stage, from its easiest questions to its hardest
# One up for a right answer and three down for a wrong one comes to rest where three in four are right.
RUNGS_DOWN = 3


class Stage(NamedTuple):
    key: str
    level: str
    forms: set[Form]  # that it brings in
    steps: int  # of the proofs on its first rungs, at most
    puzzle: tuple[str, str]  # a level and a difficulty


_SLOTS = {Form.NONE_PLACED, Form.ALL_PLACED, Form.PLACED_FULL, Form.PLACED_NEEDS, Form.NONE_MISPLACED}
_COUNTING = {Form.COUNTED_FULL, Form.COUNTED_NEEDS, Form.REST_FULL, Form.REST_NEEDS}
_ELIMINATION = {Form.ONLY_COLOUR, Form.ONLY_SLOT, Form.FEW_SLOTS, Form.CODE_FULL, Form.CODE_NEEDS}
STAGES = [
    Stage("nothing_counted", "easy", {Form.NOTHING_COUNTED, Form.ALL_COUNTED}, 1, ("starter", "gentle")),
    Stage("right_slots", "easy", _SLOTS, 1, ("starter", "gentle")),
    Stage("counting", "easy", _COUNTING, 1, ("easy", "gentle")),
    Stage("elimination", "easy", _ELIMINATION, 3, ("easy", "gentle")),
    Stage("comparing", "easy", {Form.COMPARE_COLOURS, Form.COMPARE_SLOTS}, 1, ("easy", "tricky")),
    Stage("supposing", "easy", {Form.SUPPOSE}, 4, ("easy", "fiendish")),
    *(Stage(level, level, set(), 3, (level, "tricky")) for level in ("intermediate", "hard", "extreme")),
]


class Phase(StrEnum):
    EXAMPLE = auto()
    QUESTIONS = auto()
    PUZZLE = auto()


def rung_after(rung: int, stage: int, *, is_right: bool) -> tuple[int, Phase]:
    """Rungs count along the whole path, so wrong answers lead back into earlier stages. `stage` is the furthest."""
    top = min(stage + 1, len(STAGES)) * RUNGS - 1
    if not is_right:
        return max(0, rung - RUNGS_DOWN), Phase.QUESTIONS
    return min(rung + 1, top), Phase.PUZZLE if rung == top and stage < len(STAGES) else Phase.QUESTIONS
