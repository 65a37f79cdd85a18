from django.db import models

from games.coach.path import STAGES, Phase, Stage


class Training(models.Model):
    """How far a player has come in Train."""

    player = models.OneToOneField("Player", models.CASCADE, primary_key=True)
    stage = models.PositiveSmallIntegerField(default=0)  # how many are done
    phase = models.CharField(max_length=10, default=Phase.EXAMPLE.value)
    rung = models.PositiveSmallIntegerField(default=0)
    answered = models.PositiveIntegerField(default=0)
    right = models.PositiveIntegerField(default=0)
    # Ids of games, which only grow.
    puzzle_after = models.PositiveBigIntegerField(default=0)  # the stage's puzzle is any won after this one
    slips_after = models.PositiveBigIntegerField(default=0)  # the latest that a question was made from

    def __str__(self) -> str:
        return f"training of player {self.pk}"

    @property
    def is_done(self) -> bool:
        return self.stage == len(STAGES)

    @property
    def current(self) -> Stage:
        return STAGES[min(self.stage, len(STAGES) - 1)]
