from typing import Self

from django.db import models

from games.limits import NAME_LENGTH


class SeatQuerySet(models.QuerySet["Seat"]):
    def seated(self) -> Self:
        return self.filter(status=Seat.Status.SEATED)

    def people(self) -> Self:
        return self.exclude(player__kind="bot")

    def playing(self) -> Self:
        return self.seated().filter(watching=False)


class Seat(models.Model):
    """A player in a room. It stays after they leave, because their boards point to it."""

    class Status(models.TextChoices):
        SEATED = "seated"
        LEFT = "left"
        REMOVED = "removed"

    room = models.ForeignKey("Room", models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey("Player", models.CASCADE, related_name="seats")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)  # the player's, made distinct in this room
    status = models.CharField(max_length=10, choices=Status, default=Status.SEATED)
    seated_at = models.DateTimeField()
    away_since = models.DateTimeField(null=True)  # null while online
    watching = models.BooleanField(default=False)
    ready = models.BooleanField(default=False)
    owed_board = models.BooleanField(default=False)  # was away when the latest game was dealt
    points = models.PositiveIntegerField(default=0)

    objects = SeatQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_seat_per_player")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_seated(self) -> bool:
        return self.status == self.Status.SEATED

    @property
    def is_online(self) -> bool:
        return self.away_since is None
