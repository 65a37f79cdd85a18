from collections.abc import Collection
from datetime import date
from typing import Self

from django.db import models
from django.utils import timezone

from games.db.prepared import prepared
from games.faces import random_face
from games.limits import NAME_LENGTH
from games.play.state import PlayerKind
from games.privacy import Listing

LISTED = models.Q(
    account__is_active=True, account__hidden=False, account__opted_out=False, account__name_is_email=False
)


def today() -> date:
    return timezone.now().date()


class PlayerQuerySet(models.QuerySet["Player"]):
    def listed(self) -> Self:
        """Those whom rankings may name."""
        return self.filter(LISTED)

    def bots(self) -> Self:
        return self.filter(kind=PlayerKind.BOT)


class Player(models.Model):
    """Someone who plays. Games belong to the player, so they outlive a sign-up or a deleted account."""

    name = models.CharField(max_length=NAME_LENGTH, blank=True)  # blank once deleted
    kind = models.CharField(max_length=10, default=PlayerKind.GUEST.value)
    face = models.PositiveSmallIntegerField(default=random_face)
    strength = models.CharField(max_length=10, blank=True)  # a bot's
    # A merged guest stays, without a name, for what cannot move: a second seat in a room or board in a game.
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="merged_guests", db_index=False)
    created_at = models.DateTimeField(default=timezone.now)
    seen_on = models.DateField(default=today)  # in UTC
    device_links = models.PositiveIntegerField(default=0)  # how many have been used or called off: each works once

    objects = PlayerQuerySet.as_manager()

    class Meta:  # the admin lists only these
        verbose_name, verbose_name_plural = "guest or pupil", "guests and pupils"
        # Partial, or SQLite takes it for a quick way to the players who are not merged, who are nearly all.
        indexes = [
            models.Index(fields=["merged_into"], condition=models.Q(merged_into__isnull=False), name="player_merged")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_guest(self) -> bool:
        return self.kind == PlayerKind.GUEST

    @property
    def is_pupil(self) -> bool:
        return self.kind == PlayerKind.PUPIL

    @property
    def current(self) -> "Player":
        """Who they are now."""
        return self.merged_into or self

    def with_merged_guests(self) -> list[int]:
        return [self.pk, *_merged_into(self.pk)]

    @property
    def listing(self) -> Listing:
        if self.kind != PlayerKind.ACCOUNT or not hasattr(self, "account"):
            return Listing.UNLISTED
        return self.account.listing

    @property
    def is_bot(self) -> bool:
        return self.kind == PlayerKind.BOT


@prepared
def _merged_into(player_id: int) -> models.QuerySet[Player, int]:
    return Player.objects.filter(merged_into=player_id).values_list("pk", flat=True)


@prepared
def with_accounts(player_ids: Collection[int]) -> models.QuerySet[Player]:
    return Player.objects.filter(pk__in=player_ids).select_related("account").order_by("pk")
