from django.db import models
from django.utils import timezone

from games.limits import NAME_LENGTH


class Player(models.Model):
    """Someone who plays. Games belong to the player, so they outlive a sign-up or a deleted account."""

    class Kind(models.TextChoices):
        GUEST = "guest"
        ACCOUNT = "account"
        DELETED = "deleted"

    name = models.CharField(max_length=NAME_LENGTH, blank=True)  # blank once deleted
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.GUEST)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def is_guest(self) -> bool:
        return self.kind == self.Kind.GUEST
