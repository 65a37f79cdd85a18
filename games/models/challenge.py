from django.db import models

from games.models.game import new_slug


class Challenge(models.Model):
    """An invitation to beat one finished board. Its slug is its own, since the game's opens the replay."""

    slug = models.CharField(max_length=16, unique=True, default=new_slug)
    board = models.OneToOneField("Board", models.PROTECT)

    def __str__(self) -> str:
        return f"challenge {self.pk}"
