from django.db import models
from django.utils import timezone

from games import room_codes
from games.limits import NAME_LENGTH
from games.models.fields import LevelField, SeriesField, WordsField
from games.play.formats import FORMATS, Format, Kind
from games.play.state import SecretBy
from games.rules import Mode


class Room(models.Model):
    """A link and its settings. It and its seats, games and boards change only through `games.store.transactions`."""

    code = models.CharField(max_length=room_codes.LENGTH, unique=True, default=room_codes.new_code)
    kind = models.CharField(max_length=10, default=Kind.RACE.value)
    version = models.PositiveBigIntegerField(default=0)
    stamp = models.BigIntegerField(db_default=0)  # new at every write: see games.store.cache
    game = models.ForeignKey("Game", models.SET_NULL, null=True, related_name="+")  # the latest
    challenge = models.ForeignKey("Challenge", models.PROTECT, null=True, related_name="rooms")
    reply_to = models.ForeignKey("Game", models.PROTECT, null=True, related_name="+")  # an attempt at a challenge
    group = models.ForeignKey("Group", models.PROTECT, null=True, related_name="rooms")  # for its people only
    gathers_until = models.DateTimeField(null=True)  # only while a public race takes arrivals
    among_strangers = models.BooleanField(default=False)
    spectators = WordsField(default=tuple)
    created_at = models.DateTimeField(default=timezone.now)

    title = models.CharField(max_length=NAME_LENGTH, blank=True)
    level = models.CharField(max_length=16)
    custom = LevelField(max_length=16, null=True)  # the rules of the custom level
    mode = models.CharField(max_length=16, default=Mode.FEWEST_ROWS.value)
    time_limit = models.PositiveIntegerField(null=True)  # seconds
    hide_hints = models.BooleanField(default=False)
    locked = models.BooleanField(default=False)
    muted = models.BooleanField(default=False)
    just_for_fun = models.BooleanField(default=False)
    automatic_last_call = models.BooleanField(default=False)
    secret_by = models.CharField(max_length=10, default=SecretBy.SERVER.value)
    rounds = models.PositiveSmallIntegerField(null=True)
    teams = models.PositiveSmallIntegerField(null=True)
    zone = models.CharField(max_length=64, default="UTC")
    series = SeriesField(default="{}")

    owner = models.ForeignKey("Seat", models.SET_NULL, null=True, related_name="+")
    stand_in = models.ForeignKey("Seat", models.SET_NULL, null=True, related_name="+")
    stand_in_due_at = models.DateTimeField(null=True)

    class Meta:
        # So people who arrive together, through any processes, find the same room.
        constraints = [
            models.UniqueConstraint(
                fields=["level"], condition=models.Q(gathers_until__isnull=False), name="one_gathering_per_level"
            )
        ]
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
    def may_become_a_group(self) -> bool:
        return self.format.hosted and not self.among_strangers and self.group_id is None

    @property
    def format(self) -> Format:
        return FORMATS[self.kind]
