"""What a proof is made of."""

from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

from games.coach.facts import Fact

MOST_STEPS = 5


class Form(StrEnum):
    # The pegs of one row that counted, in any slot
    NOTHING_COUNTED = auto()
    ALL_COUNTED = auto()
    COUNTED_FULL = auto()
    COUNTED_NEEDS = auto()
    # The code's pegs that one row did not find
    REST_FULL = auto()
    REST_NEEDS = auto()
    # The pegs of one row in the right slot
    NONE_PLACED = auto()
    ALL_PLACED = auto()
    PLACED_FULL = auto()
    PLACED_NEEDS = auto()
    NONE_MISPLACED = auto()
    # Elimination, with no row
    ONLY_COLOUR = auto()
    ONLY_SLOT = auto()
    FEW_SLOTS = auto()
    CODE_FULL = auto()
    CODE_NEEDS = auto()
    # Two rows
    COMPARE_COLOURS = auto()
    COMPARE_SLOTS = auto()
    SUPPOSE = auto()


class Hardness(IntEnum):
    ONE_ROW = auto()
    COMPARING = auto()
    SUPPOSING = auto()


class Step(NamedTuple):
    """Every secret that fits its rows and premises has its facts. With no facts, there is no such secret."""

    form: Form
    rows: tuple[int, ...] = ()  # from 1
    premises: tuple[Fact, ...] = ()  # from earlier steps, or already told
    facts: tuple[Fact, ...] = ()
    about: int | None = None  # the slot of ONLY_COLOUR, or the colour of ONLY_SLOT and FEW_SLOTS


class Proof(NamedTuple):
    facts: tuple[Fact, ...]
    steps: tuple[Step, ...]

    @property
    def rows(self) -> tuple[int, ...]:
        return tuple(sorted({row for step in self.steps for row in step.rows}))

    @property
    def hardness(self) -> Hardness:
        if any(step.form == Form.SUPPOSE for step in self.steps):
            return Hardness.SUPPOSING
        return Hardness.COMPARING if any(len(step.rows) == 2 for step in self.steps) else Hardness.ONE_ROW
