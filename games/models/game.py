from datetime import date
from random import SystemRandom
from typing import Self

from django.db import models

from games.limits import NAME_LENGTH
from games.models.board import Board
from games.models.fields import LevelField, PegsField
from games.models.group import Group
from games.play.formats import FORMATS, Format
from games.play.game.dealing import draw_slug
from games.rules import Level
from games.rules.levels import PRESETS


def new_slug() -> str:
    return draw_slug(SystemRandom())


class GameQuerySet(models.QuerySet["Game"]):
    def visible_to(self, viewer_id: int | None, is_pupil: bool = False) -> Self:
        """A group's games are for its people, and for whoever played them. A pupil sees no others."""
        if viewer_id is None:
            return self.filter(in_group=False)
        played = models.Exists(Board.objects.filter(player=viewer_id, game=models.OuterRef("pk")))
        their_own = models.Q(played) | models.Q(room__group__in=Group.objects.of(viewer_id))
        return self.filter(their_own if is_pupil else models.Q(in_group=False) | their_own)


class Game(models.Model):
    """One secret, played once. It copies the room's settings, which may change afterwards."""

    room = models.ForeignKey("Room", models.PROTECT, related_name="games", db_index=False)
    number = models.PositiveIntegerField()
    slug = models.CharField(max_length=16, unique=True, default=new_slug)  # in replay links
    kind = models.CharField(max_length=10)
    level = models.CharField(max_length=16)
    custom = LevelField(max_length=16, null=True)  # the rules of the custom level
    mode = models.CharField(max_length=16)
    hide_hints = models.BooleanField(default=False)
    secret = PegsField(max_length=16)
    day = models.DateField(null=True)  # of a daily code
    late = models.BooleanField(default=False)  # a daily code that was begun after its date was over everywhere
    setter = models.ForeignKey("Seat", models.SET_NULL, null=True, related_name="+", db_index=False)
    setter_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    difficulty = models.CharField(max_length=10, blank=True)  # a puzzle's
    drawn = models.BooleanField(default=False)
    called_off = models.BooleanField(default=False)
    last_call = models.CharField(max_length=3, blank=True)
    unranked = models.CharField(max_length=20, blank=True)  # why, if all of its boards are
    in_group = models.BooleanField(default=False)  # private for good, even once the group is gone

    setting_until = models.DateTimeField(null=True)
    starts_at = models.DateTimeField()
    time_limit_at = models.DateTimeField(null=True)
    # Never later than the real deadline. Rows do not move it: it is worked out again when it passes.
    due_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    ending = models.CharField(max_length=10, blank=True)
    has_figures = models.BooleanField(default=False)  # its boards have their rows without luck
    struck = models.BooleanField(default=False, help_text="Struck from the rankings by an operator.")

    objects = GameQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="one_game_per_number"),
            models.UniqueConstraint(
                fields=["room"], condition=models.Q(ended_at__isnull=True), name="one_open_game_per_room"
            ),
        ]
        indexes = [
            models.Index(fields=["due_at"], condition=models.Q(due_at__isnull=False), name="game_due"),
            models.Index(fields=["setter"], condition=models.Q(setter__isnull=False), name="game_setter"),
            models.Index(
                fields=["ended_at"], condition=models.Q(ended_at__isnull=False, has_figures=False), name="game_unscored"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.level} {self.kind} game {self.pk}"

    @property
    def rules(self) -> Level:
        return self.custom or PRESETS[self.level]

    @property
    def played_on(self) -> date | None:
        """A daily code's own date, or else the moment of its end."""
        return self.day or self.ended_at

    @property
    def is_over(self) -> bool:
        return self.ended_at is not None

    @property
    def format(self) -> Format:
        return FORMATS[self.kind]
