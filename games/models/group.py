from enum import StrEnum, auto

from django.db import models
from django.utils import timezone

from games import room_codes
from games.limits import NAME_LENGTH
from games.models.fields import PegsField


class GroupKind(StrEnum):
    FRIENDS = auto()
    CLASS = auto()


class Group(models.Model):
    """People who play together for months. Its rooms are the one where they race, and its pupils' own."""

    code = models.CharField(max_length=room_codes.GROUP_LENGTH, unique=True, default=room_codes.new_group_code)
    kind = models.CharField(max_length=10, default=GroupKind.FRIENDS.value)
    title = models.CharField(max_length=NAME_LENGTH)
    level = models.CharField(max_length=16)
    zone = models.CharField(max_length=64, default="UTC")  # whose date a race goes by
    # Among friends the owner is a member too. A class's teacher is not.
    owner = models.ForeignKey("Player", models.PROTECT, related_name="owned_groups")
    kept_from = models.OneToOneField("Room", models.SET_NULL, null=True, related_name="kept_as")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"group {self.pk}"

    @property
    def is_class(self) -> bool:
        return self.kind == GroupKind.CLASS


class Member(models.Model):
    """It stays after a friend leaves, so that past weeks keep their winners."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="members")
    player = models.ForeignKey("Player", models.CASCADE, related_name="memberships")
    joined_on = models.DateField()
    left_on = models.DateField(null=True)

    # A pupil's two ways in. The teacher must be able to read and print them again, so they are not hashed.
    key = PegsField(max_length=4, default=tuple)
    card = models.CharField(max_length=32, null=True, unique=True)  # noqa: DJ001  # friends have none
    wrong_keys = models.PositiveSmallIntegerField(default=0)
    waits_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "player"], condition=models.Q(left_on=None), name="one_membership")
        ]

    def __str__(self) -> str:
        return f"member {self.pk}"

    @property
    def must_wait(self) -> bool:
        return self.waits_until is not None and timezone.now() < self.waits_until
