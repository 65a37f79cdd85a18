from django.db import models
from django.utils import timezone

from games.models.fields import PegsField
from games.models.group import Group, Member
from games.models.player import Player


class Pupil(models.Model):
    """A member of a class, and their way in. The teacher must be able to print it again, so it is not hashed."""

    member = models.OneToOneField(Member, models.CASCADE, primary_key=True)
    key = PegsField(max_length=4)
    card = models.CharField(max_length=32, unique=True)
    sign_ins = models.PositiveIntegerField(default=0)  # by which a tablet knows whether it is their latest

    def __str__(self) -> str:
        return f"pupil {self.pk}"

    @property
    def player(self) -> Player:
        return self.member.player

    @property
    def group(self) -> Group:
        return self.member.group


class WrongKey(models.Model):
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="wrong_keys")
    way_in = models.CharField(max_length=10)  # see `games.services.class_keys.WayIn`
    browser = models.CharField(max_length=16, db_index=True)
    tried_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"wrong key {self.pk}"
