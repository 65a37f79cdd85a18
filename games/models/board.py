from collections.abc import Sequence
from typing import Self

from django.db import models

from games.limits import NAME_LENGTH
from games.models.fields import FreeRowsField, PegsField, WordsField
from games.play.formats import SKILL_KINDS, Kind, kinds_with
from games.play.state import SeatStatus, Unranked
from games.rules import Finish, Guess, Hint, Status
from games.rules.head_start import free_rows

# A board that is unranked for one of these still counts for Best game.
RANKED_FOR_BEST_GAME = ("", Unranked.FIRST_TO_CRACK, Unranked.OLD_RACE)
PLAYED_OUT = models.Q(status__in=(Status.WON, Status.LOST), given=())  # to its end, and with no head start
_MAY_HAVE_KNOWN_THE_CODE = (Unranked.LATE, Unranked.SHARED_BROWSER, Unranked.CODE_SEEN)


class BoardQuerySet(models.QuerySet["Board"]):
    """What counts for each figure. docs/rules.md has the same as a table, and a test holds the two together."""

    def finished(self) -> Self:
        """Those of games that are over."""
        return self.filter(place__isnull=False)

    def played(self) -> Self:
        return self.filter(place__isnull=False, row_count__gt=0)

    def for_skill(self) -> Self:
        """`games.rules.skill` lets one that was cut short, or is a second attempt, count only against its player."""
        return self._standing(kind__in=SKILL_KINDS, unranked="")

    def for_best_game(self) -> Self:
        """And for Average. An entry links to its replay, so a group's races are left out."""
        ranked = self._standing(kind__in=kinds_with("ranked"), unranked__in=RANKED_FOR_BEST_GAME, second_attempt=False)
        return ranked.exclude(in_group=True, kind=Kind.RACE)

    def for_daily_table(self) -> Self:
        return self.daily_attempts().finished().filter(struck=False, unranked="", second_attempt=False)

    def daily_attempts(self) -> Self:
        """Open ones too. A board that was only left open, with no row, is no attempt."""
        return self.filter(day__isnull=False).exclude(row_count=0, status=Status.UNFINISHED)

    def for_streak(self) -> Self:
        """And for a group's week. A struck one is there, as not cracked."""
        return self.daily_attempts().exclude(unranked=Unranked.LATE)

    def unaided(self) -> Self:
        """For personal bests, which can be set while rivals still play."""
        boards = self.filter(kind__in=kinds_with("coached", False), given=(), row_count__gt=0, struck=False, team=None)
        return boards.exclude(unranked__in=_MAY_HAVE_KNOWN_THE_CODE)

    def for_report(self) -> Self:
        """The games that show how someone plays."""
        return self._standing(kind__in=SKILL_KINDS).exclude(unranked__in=(Unranked.LATE, Unranked.JUST_FOR_FUN))

    def in_a_team(self) -> Self:
        """Which a report counts apart."""
        return self.played().filter(struck=False, team__isnull=False)

    def for_trend(self) -> Self:
        return self.for_report().filter(PLAYED_OUT)

    def contested(self) -> Self:
        """For head-to-heads and races won: of people who were there and were not removed."""
        boards = self.finished().filter(kind__in=kinds_with("shared"), absent=False, struck=False, team=None)
        return boards.filter(game__called_off=False).exclude(seat__status=SeatStatus.REMOVED)

    def to_race_against(self) -> Self:
        """For "Race this game": cracked solo games and races whose replays are public."""
        wins = self._standing(kind__in=kinds_with("ranked"), status=Status.WON, given=(), in_group=False)
        return wins.exclude(seat__status=SeatStatus.REMOVED)

    def on_profile(self, player_id: int, is_own: bool) -> Self:
        """Others get no sign of a group's games."""
        boards = self.filter(player=player_id)
        return boards if is_own else boards.filter(in_group=False)

    def _standing(self, **fields: object) -> Self:
        return self.played().filter(struck=False, team=None, **fields)


class Board(models.Model):
    """One seat's attempt at a game."""

    game = models.ForeignKey("Game", models.CASCADE, related_name="boards", db_index=False)
    seat = models.ForeignKey("Seat", models.PROTECT, related_name="boards")
    # Not always the seat's player: a recording sits in its challenger's seat.
    player = models.ForeignKey("Player", models.PROTECT, related_name="boards", db_index=False)
    # Its game's, so that figures come from this table alone.
    kind = models.CharField(max_length=10)
    level = models.CharField(max_length=16)
    day = models.DateField(null=True)
    in_group = models.BooleanField(default=False)
    ended_at = models.DateTimeField(null=True)
    struck = models.BooleanField(default=False)

    status = models.CharField(max_length=10, default=Status.PLAYING.value)
    unranked = models.CharField(max_length=20, blank=True)  # why, if it is: see `Unranked`
    cut_short = models.BooleanField(default=False)  # by someone else or a clock, and not by its player giving up
    second_attempt = models.BooleanField(default=False)  # a merge showed that its player had begun this code before
    row_count = models.PositiveSmallIntegerField(default=0)
    time_ms = models.PositiveBigIntegerField(default=0)  # from the game's start to the latest row
    place = models.PositiveSmallIntegerField(null=True)  # null until the game is over
    points = models.PositiveSmallIntegerField(default=0)
    given = FreeRowsField(default=tuple)  # rows that cost nothing
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    absent = models.BooleanField(default=False)
    row_due_at = models.DateTimeField(null=True)  # during a last call
    timed_out = models.BooleanField(default=False)
    team = models.PositiveSmallIntegerField(null=True)
    devices = WordsField(default=tuple)  # that have shown it, while a team game runs
    had_clue = models.BooleanField(default=False)  # in a puzzle
    # Worked out after the game by games.services.scoring, for people who played a row without the coach.
    rows_without_luck = models.FloatField(null=True)  # of one that was cut short, as if the coach had finished it
    against_hints = models.PositiveSmallIntegerField(null=True)  # complete rows that an earlier hint had ruled out
    codes_at_crack = models.PositiveIntegerField(null=True)  # that still fitted when its winning row was played
    tosses_lost = models.PositiveSmallIntegerField(null=True)  # rows that were the wrong one of two codes left
    won_race = models.BooleanField(default=False)  # against a rival, and none who might have done better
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
            models.Index(fields=["player", "level", "ended_at"], name="board_history"),
            models.Index(fields=["player", "day"], condition=models.Q(day__isnull=False), name="board_own_days"),
            models.Index(fields=["day", "level"], condition=models.Q(day__isnull=False), name="board_daily"),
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
    def is_solved(self) -> bool:
        """Of a puzzle."""
        return self.is_won and self.row_count == 1 and not self.had_clue

    @property
    def finish(self) -> Finish:
        return Finish(Status(self.status), self.row_count, self.time_ms, self.absent, self.timed_out)

    @property
    def is_challengeable(self) -> bool:
        is_whole = self.game.is_over and self.row_count > 0 and not self.given and self.team is None
        return self.game.format.challengeable and is_whole and not self.in_group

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
    by = models.PositiveBigIntegerField(null=True)  # a seat, in a team game. No foreign key, as a pupil's may be erased

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "number"], name="one_row_per_number")]

    def __str__(self) -> str:
        return f"row {self.number}"

    @property
    def hint(self) -> Hint:
        return Hint(self.exact, self.misplaced)
