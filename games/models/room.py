from django.db import models
from django.utils import timezone

from games import room_codes
from games.rules import Mode


class Room(models.Model):
    """A link and its settings. Every write to a room or its game takes this row's lock first."""

    class Kind(models.TextChoices):
        RACE = "race"
        SOLO = "solo"
        PRACTICE = "practice"
        DAILY = "daily"
        CHALLENGE = "challenge"

    code = models.CharField(max_length=room_codes.LENGTH, unique=True, default=room_codes.new_code)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.RACE)
    version = models.PositiveBigIntegerField(default=0)
    game = models.ForeignKey("Game", models.SET_NULL, null=True, related_name="+")  # the latest
    challenge = models.ForeignKey("Challenge", models.PROTECT, null=True, related_name="rooms")
    created_at = models.DateTimeField(default=timezone.now)

    level = models.CharField(max_length=16)
    mode = models.CharField(max_length=16, default=Mode.FEWEST_ROWS.value)
    time_limit = models.PositiveIntegerField(null=True)  # seconds
    hide_hints = models.BooleanField(default=False)
    locked = models.BooleanField(default=False)

    host = models.ForeignKey("Seat", models.SET_NULL, null=True, related_name="+")
    stand_in = models.ForeignKey("Seat", models.SET_NULL, null=True, related_name="+")
    stand_in_due_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["stand_in_due_at"],
                condition=models.Q(stand_in_due_at__isnull=False),
                name="room_stand_in_due",
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} room {self.pk}"

    @property
    def is_race(self) -> bool:
        return self.kind == self.Kind.RACE

    @property
    def acting_host_id(self) -> int | None:
        return self.stand_in_id or self.host_id
