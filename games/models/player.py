from typing import Self

from django.db import models
from django.utils import timezone

from games.limits import NAME_LENGTH


class PlayerQuerySet(models.QuerySet["Player"]):
    def listed(self) -> Self:
        """Those whom rankings may name."""
        return self.filter(account__is_active=True, account__hidden=False, account__opted_out=False)


class Player(models.Model):
    """Someone who plays. Games belong to the player, so they outlive a sign-up or a deleted account."""

    class Kind(models.TextChoices):
        GUEST = "guest"
        ACCOUNT = "account"
        DELETED = "deleted"
        BOT = "bot"
        ECHO = "echo"  # owns the board that repeats a challenger's rows

    name = models.CharField(max_length=NAME_LENGTH, blank=True)  # blank once deleted
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.GUEST)
    strength = models.CharField(max_length=10, blank=True)  # a bot's
    created_at = models.DateTimeField(default=timezone.now)

    objects = PlayerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    @property
    def is_guest(self) -> bool:
        return self.kind == self.Kind.GUEST

    @property
    def is_bot(self) -> bool:
        return self.kind == self.Kind.BOT
