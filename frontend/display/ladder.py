"""Learn's stages, as its page lists them."""

from typing import NamedTuple

from frontend.display.wording import STAGE_NAMES
from games.coach.ladder import STAGES, first_step_of, puzzle_to_jump_to
from games.models import Training


class StageLine(NamedTuple):
    number: int
    title: object
    look: str  # "done", "now" or "later"
    first_step: int
    last_step: int | None  # the last stage has no end
    may_jump: bool


def stages_for(training: Training) -> list[StageLine]:
    lines = []
    for number, stage in enumerate(STAGES):
        look = "done" if number < training.stage else "now" if number == training.stage else "later"
        last_step = first_step_of(number + 1) - 1 if number + 1 < len(STAGES) else None
        may_jump = look == "later" and puzzle_to_jump_to(number) is not None
        lines.append(StageLine(number, STAGE_NAMES[stage.key], look, first_step_of(number), last_step, may_jump))
    return lines
