from django.db import models

from games.models.record import ALL_TIME

SKILL_ORDER = ("rows", "-games", "last_at", "player_id")


class Skill(models.Model):
    """One player's Skill on one level, for all time or a month. Like a `Record`, it is made from the boards."""

    player = models.ForeignKey("Player", models.CASCADE, related_name="skills", db_index=False)
    level = models.CharField(max_length=16)
    period = models.CharField(max_length=7, default=ALL_TIME)
    listed = models.BooleanField(default=False)  # as its player is

    games = models.PositiveIntegerField(default=0)  # whole ones
    rows = models.FloatField(null=True)  # null while the games are too few, or too lucky
    too_lucky = models.BooleanField(default=False)
    last_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "period", "level"], name="one_skill_per_table")]
        indexes = [
            models.Index(
                fields=["level", "period", *SKILL_ORDER],
                condition=models.Q(listed=True, rows__isnull=False),
                name="skill_table",
            )
        ]

    def __str__(self) -> str:
        return f"{self.level} {self.period}"
