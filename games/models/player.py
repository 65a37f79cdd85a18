from typing import Self

from django.db import models
from django.utils import timezone

from games.limits import NAME_LENGTH
from games.play.state import PlayerKind


class PlayerQuerySet(models.QuerySet["Player"]):
    def listed(self) -> Self:
        """Those whom rankings may name."""
        return self.filter(account__is_active=True, account__hidden=False, account__opted_out=False)

    def bots(self) -> Self:
        return self.filter(kind=PlayerKind.BOT)


class Player(models.Model):
    """Someone who plays. Games belong to the player, so they outlive a sign-up or a deleted account."""

    name = models.CharField(max_length=NAME_LENGTH, blank=True)  # blank once deleted
    kind = models.CharField(max_length=10, default=PlayerKind.GUEST.value)
    strength = models.CharField(max_length=10, blank=True)  # a bot's
    created_at = models.DateTimeField(default=timezone.now)

    objects = PlayerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    @property
    def is_guest(self) -> bool:
        return self.kind == PlayerKind.GUEST

    @property
    def has_public_profile(self) -> bool:
        return hasattr(self, "account") and self.account.is_public

    @property
    def is_bot(self) -> bool:
        return self.kind == PlayerKind.BOT
