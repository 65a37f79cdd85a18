from django.db import models

from games.models.fields import PegsField


class DailySecret(models.Model):
    """Drawn when the day's first player asks, so that nothing about the date gives it away."""

    day = models.DateField()
    level = models.CharField(max_length=16)
    secret = PegsField(max_length=16)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "level"], name="one_secret_a_day")]

    def __str__(self) -> str:
        return f"{self.level} {self.day}"
