from django.db import models


class Trophy(models.Model):
    """For one of the first three in a month's Skill table. Like a cup, it is stored, and nobody inherits it."""

    player = models.ForeignKey("Player", models.CASCADE, related_name="trophies")
    level = models.CharField(max_length=16)
    month = models.CharField(max_length=7)  # such as "2026-12"
    place = models.PositiveSmallIntegerField()

    class Meta:
        verbose_name_plural = "trophies"
        constraints = [models.UniqueConstraint(fields=["month", "level", "place"], name="one_trophy_per_place")]

    def __str__(self) -> str:
        return f"trophy {self.place} of {self.level} {self.month}"


class ClosedMonth(models.Model):
    """Its trophies have been given, and so have those of every month before it."""

    month = models.CharField(max_length=7, primary_key=True)

    def __str__(self) -> str:
        return self.month
