from django.db import models

from games.coach.ladder import STAGES, STEPS, Place, PuzzleKind, puzzle_to_jump_to, step_numbered
from games.models.fields import WordsField


class Training(models.Model):
    """How far a player has come in Learn."""

    player = models.OneToOneField("Player", models.CASCADE, primary_key=True)
    step = models.PositiveIntegerField(default=1)
    easier_first = models.PositiveSmallIntegerField(default=0)
    shown = WordsField(default=tuple)  # the forms of reasoning that they have seen worked
    jump_to = models.PositiveSmallIntegerField(null=True)  # a stage
    jump_solved = models.PositiveSmallIntegerField(default=0)  # puzzles
    answered = models.PositiveIntegerField(default=0)
    right = models.PositiveIntegerField(default=0)
    slips_after = models.PositiveBigIntegerField(default=0)  # the latest game that a question was made from

    def __str__(self) -> str:
        return f"training of player {self.pk}"

    @property
    def place(self) -> Place:
        return Place(self.step, self.easier_first)

    @property
    def stage(self) -> int:
        return step_numbered(self.step).stage

    @property
    def stages_done(self) -> int:
        return len(STAGES) if self.step > len(STEPS) else self.stage

    @property
    def has_begun(self) -> bool:
        return self.answered > 0 or self.step > 1

    @property
    def puzzle(self) -> PuzzleKind | None:
        """The kind that they must solve next, unless a question comes first."""
        return self.place.puzzle if self.jump_to is None else puzzle_to_jump_to(self.jump_to)
