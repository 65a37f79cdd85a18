from django.db import models


class Tally(models.Model):
    """How much of a quota someone has used. Kept in the database, so limits hold while Redis is down."""

    key = models.CharField(max_length=64, primary_key=True)
    used = models.PositiveIntegerField(default=0)
    resets_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key
