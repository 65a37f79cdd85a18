from django.db import models

from games.limits import NAME_LENGTH
from games.play.state import SeatStatus


class Seat(models.Model):
    """A player in a room. It stays after they leave, because their boards point to it."""

    room = models.ForeignKey("Room", models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey("Player", models.CASCADE, related_name="seats")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)  # the player's, made distinct in this room
    status = models.CharField(max_length=10, default=SeatStatus.SEATED.value)
    seated_at = models.DateTimeField()
    away_since = models.DateTimeField(null=True)  # null while online
    watching = models.BooleanField(default=False)
    ready = models.BooleanField(default=False)
    learning = models.BooleanField(default=False)
    owed_board = models.BooleanField(default=False)  # was away when the latest game was dealt
    points = models.PositiveIntegerField(default=0)
    matches_won = models.PositiveIntegerField(default=0)
    head_start = models.PositiveSmallIntegerField(default=0)
    invited_by = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+", db_index=False)
    invited_at = models.DateTimeField(null=True)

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
