from datetime import UTC, datetime
from typing import Self

from django.db import models
from django.db.models.functions import Coalesce

from games.limits import NAME_LENGTH
from games.play.state import SeatStatus


class SeatQuerySet(models.QuerySet["Seat"]):
    def sat_in(self) -> Self:
        """A seat has no name if it was only kept for someone, or once its room or their membership is gone."""
        return self.exclude(name="")

    def beside(self, player_id: int) -> Self:
        """Those of people who were in a room at the same time as this player."""
        own = Seat.objects.sat_in().filter(player=player_id)
        had_not_left = models.Q(left_at=None) | models.Q(left_at__gt=models.OuterRef("came_at"))
        until = Coalesce(models.OuterRef("left_at"), models.Value(datetime.max.replace(tzinfo=UTC)))
        together = own.filter(had_not_left, room=models.OuterRef("room"), came_at__lt=until)
        return self.sat_in().filter(models.Exists(together), room__in=own.values("room"))


class Seat(models.Model):
    """A player in a room. It stays after they leave, because their boards point to it."""

    room = models.ForeignKey("Room", models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey("Player", models.CASCADE, related_name="seats")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)  # the player's, made distinct in this room
    status = models.CharField(max_length=10, default=SeatStatus.SEATED.value)
    came_at = models.DateTimeField()  # when they first sat down
    seated_at = models.DateTimeField()  # and when they last did
    left_at = models.DateTimeField(null=True)  # null while seated
    away_since = models.DateTimeField(null=True)  # null while online
    watching = models.BooleanField(default=False)
    ready = models.BooleanField(default=False)
    learning = models.BooleanField(default=False)
    owed_board = models.BooleanField(default=False)  # was away when the latest game was dealt
    points = models.PositiveIntegerField(default=0)
    matches_won = models.PositiveIntegerField(default=0)
    head_start = models.PositiveSmallIntegerField(default=0)
    team = models.PositiveSmallIntegerField(null=True)
    had_turn = models.PositiveBigIntegerField(default=0)
    invited_by = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+", db_index=False)
    invited_at = models.DateTimeField(null=True)

    objects = SeatQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_seat_per_player")]
        indexes = [
            models.Index(fields=["invited_by"], condition=models.Q(invited_by__isnull=False), name="seat_inviter"),
            models.Index(fields=["player"], condition=models.Q(matches_won__gt=0), name="seat_matches_won"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_removed(self) -> bool:
        return self.status == SeatStatus.REMOVED and not self.player.is_bot
