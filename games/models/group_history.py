"""What a group has finished. It is stored, so that nothing done later moves it."""

from django.db import models

from games.models.player import Player


class WeekResult(models.Model):
    """One member's line in a week that is over."""

    group = models.ForeignKey("Group", models.CASCADE, related_name="week_results", db_index=False)
    monday = models.DateField()
    player = models.ForeignKey("Player", models.SET_NULL, null=True, related_name="week_results")  # or an erased pupil
    points = models.PositiveIntegerField()
    cup = models.BooleanField(default=False)

    class Meta:  # the admin lists only those with a cup
        verbose_name = "cup"
        indexes = [
            models.Index(fields=["group", "monday"], name="week_result"),
            models.Index(fields=["group", "player"], condition=models.Q(cup=True), name="week_cup"),
        ]

    def __str__(self) -> str:
        return f"week result {self.pk}"


class GroupMatch(models.Model):
    """A match that had a champion, in a group's room or in the room that the group was kept from."""

    group = models.ForeignKey("Group", models.CASCADE, related_name="matches")
    ended_at = models.DateTimeField()
    rounds = models.PositiveSmallIntegerField()
    champions = models.ManyToManyField(Player, related_name="group_matches")

    def __str__(self) -> str:
        return f"match {self.pk}"
