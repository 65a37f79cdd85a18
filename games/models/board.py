from collections.abc import Sequence
from typing import Self

from django.db import models

from games.limits import NAME_LENGTH
from games.models.fields import FreeRowsField, PegsField
from games.rules import Finish, Guess, Hint, Status
from games.rules.head_start import free_rows


class BoardQuerySet(models.QuerySet["Board"]):
    def finished(self) -> Self:
        """Those of games that are over."""
        return self.filter(place__isnull=False)


class Board(models.Model):
    """One seat's attempt at a game."""

    game = models.ForeignKey("Game", models.CASCADE, related_name="boards", db_index=False)
    seat = models.ForeignKey("Seat", models.PROTECT, related_name="boards")
    # Not always the seat's player: a recording sits in its challenger's seat.
    player = models.ForeignKey("Player", models.PROTECT, related_name="boards", db_index=False)
    status = models.CharField(max_length=10, default=Status.PLAYING.value)
    ranked = models.BooleanField(default=True)
    row_count = models.PositiveSmallIntegerField(default=0)
    time_ms = models.PositiveBigIntegerField(default=0)  # from the game's start to the latest row
    place = models.PositiveSmallIntegerField(null=True)  # null until the game is over
    points = models.PositiveSmallIntegerField(default=0)
    given = FreeRowsField(default=tuple)  # rows that cost nothing
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    absent = models.BooleanField(default=False)
    # Worked out after the game by games.services.scoring, for people who played a row without the coach.
    rows_without_luck = models.FloatField(null=True)
    against_hints = models.PositiveSmallIntegerField(null=True)  # complete rows that an earlier hint had ruled out
    won_race = models.BooleanField(
        default=False
    )  # against someone who was there, and nobody who might have done better
    # For boards that play by themselves. The seed is as secret as the game's code.
    move_due_at = models.DateTimeField(null=True)
    seed = models.PositiveBigIntegerField(default=0)

    objects = BoardQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "seat"], name="one_board_per_seat"),
            models.UniqueConstraint(fields=["player", "game"], name="one_board_per_player"),
        ]
        indexes = [
            models.Index(fields=["move_due_at"], condition=models.Q(move_due_at__isnull=False), name="board_move_due"),
            models.Index(fields=["game", "player"], name="board_rivals"),
            models.Index(fields=["player"], condition=models.Q(place__isnull=True), name="board_open"),
            models.Index(fields=["player"], condition=models.Q(won_race=True), name="board_won_race"),
        ]

    def __str__(self) -> str:
        return f"board {self.pk}"

    @property
    def is_playing(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def is_won(self) -> bool:
        return self.status == Status.WON

    @property
    def finish(self) -> Finish:
        return Finish(Status(self.status), self.row_count, self.time_ms, self.absent)

    @property
    def is_challengeable(self) -> bool:
        is_whole = self.game.is_over and self.row_count > 0 and not self.given
        return self.game.format.challengeable and is_whole and self.game.room.group_id is None

    @property
    def free_rows(self) -> Sequence[tuple[Guess, Hint]]:
        return free_rows(self.game.secret, self.given)


class Row(models.Model):
    """One guess and its hint."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="rows", db_index=False)
    number = models.PositiveSmallIntegerField()
    pegs = PegsField(max_length=16)
    exact = models.PositiveSmallIntegerField()
    misplaced = models.PositiveSmallIntegerField()
    time_ms = models.PositiveBigIntegerField()  # from the game's start
    version = models.PositiveBigIntegerField()  # the room's, so that a resend gets the very same answer

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "number"], name="one_row_per_number")]

    def __str__(self) -> str:
        return f"row {self.number}"

    @property
    def hint(self) -> Hint:
        return Hint(self.exact, self.misplaced)
