"""Learn's ladder: its stages, its numbered steps, and how an answer moves a learner."""

from typing import NamedTuple

from games.coach.proofs.steps import Form

RUNGS = 6  # grades of question in each stage, from its easiest to its hardest
# One up for a right answer and three down for a wrong one comes to rest where three in four are right.
RUNGS_DOWN = 3
PUZZLES_TO_JUMP = 3


class PuzzleKind(NamedTuple):
    level: str
    difficulty: str


class Stage(NamedTuple):
    key: str
    level: str
    forms: tuple[Form, ...]  # that it brings in, one with each of its first steps
    steps: int  # of the proofs on its first rungs, at most
    puzzle: PuzzleKind | None = None  # even the gentlest needs every form up to elimination


_SLOTS = (Form.NONE_PLACED, Form.ALL_PLACED, Form.PLACED_NEEDS, Form.PLACED_FULL, Form.NONE_MISPLACED)
_COUNTING = (Form.COUNTED_NEEDS, Form.REST_NEEDS, Form.REST_FULL, Form.COUNTED_FULL)
_ELIMINATION = (Form.ONLY_SLOT, Form.CODE_NEEDS, Form.FEW_SLOTS, Form.ONLY_COLOUR, Form.CODE_FULL)
STAGES = [
    Stage("nothing_counted", "easy", (Form.NOTHING_COUNTED, Form.ALL_COUNTED), 1),
    Stage("right_slots", "easy", _SLOTS, 1),
    Stage("counting", "easy", _COUNTING, 1),
    Stage("elimination", "easy", _ELIMINATION, 3, PuzzleKind("easy", "gentle")),
    Stage("comparing", "easy", (Form.COMPARE_SLOTS, Form.COMPARE_COLOURS), 1, PuzzleKind("easy", "tricky")),
    Stage("supposing", "easy", (Form.SUPPOSE,), 4, PuzzleKind("easy", "fiendish")),
    *(Stage(level, level, (), 3, PuzzleKind(level, "tricky")) for level in ("intermediate", "hard", "extreme")),
]
FORMS = [form for stage in STAGES for form in stage.forms]


class Step(NamedTuple):
    stage: int
    height: int  # within its stage. Past the stage's rungs comes its puzzle

    @property
    def rung(self) -> int:
        """Counted along the whole ladder."""
        return self.stage * RUNGS + self.height

    @property
    def puzzle(self) -> PuzzleKind | None:
        return STAGES[self.stage].puzzle if self.height == RUNGS else None

    @property
    def forms(self) -> list[Form]:
        """Those that have been brought in by now."""
        return [*forms_before(self.stage), *STAGES[self.stage].forms[: self.height + 1]]


STEPS = [Step(number, height) for number, stage in enumerate(STAGES) for height in range(RUNGS + bool(stage.puzzle))]


class Place(NamedTuple):
    """A step is never lost. After a wrong answer, some easier questions come before it is asked again."""

    step: int = 1
    easier_first: int = 0

    @property
    def rung(self) -> int:
        return step_numbered(self.step).rung - self.easier_first

    @property
    def puzzle(self) -> PuzzleKind | None:
        return None if self.easier_first else step_numbered(self.step).puzzle

    def after(self, *, is_right: bool) -> "Place":
        if not is_right:
            return Place(self.step, self.easier_first + min(RUNGS_DOWN, self.rung))
        return Place(self.step, self.easier_first - 1) if self.easier_first else Place(self.step + 1)


def step_numbered(number: int) -> Step:
    """From 1. The last stage goes round without end."""
    last_stage = STEPS[first_step_of(len(STAGES) - 1) - 1 :]
    return STEPS[number - 1] if number <= len(STEPS) else last_stage[(number - len(STEPS) - 1) % len(last_stage)]


def first_step_of(stage: int) -> int:
    return STEPS.index(Step(stage, 0)) + 1


def forms_before(stage: int) -> list[Form]:
    return [form for earlier in STAGES[:stage] for form in earlier.forms]


def puzzle_to_jump_to(stage: int) -> PuzzleKind | None:
    """The one that ends the stage before."""
    return STAGES[stage - 1].puzzle if 0 < stage < len(STAGES) else None
