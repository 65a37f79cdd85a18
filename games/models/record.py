from datetime import UTC, date, datetime, time

from django.db import models

ALL_TIME = "all"
GAMES_FOR_AN_AVERAGE = 10

# Each ranking's order, which an index below repeats.
BEST_ORDER = ("best_rows", "best_ms", "best_at", "player_id")
AVERAGE_ORDER = ("average", "-games", "last_at", "player_id")


def month_of(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime("%Y-%m")


def first_day_of(month: str) -> date:
    return date.fromisoformat(f"{month}-01")


def month_after(month: str, months: int = 1) -> str:
    year, index = divmod(12 * int(month[:4]) + int(month[5:]) - 1 + months, 12)
    return f"{year:04}-{index + 1:02}"


def start_of(month: str) -> datetime:
    return datetime.combine(first_day_of(month), time(), UTC)


class Record(models.Model):
    """A summary of one player's ranked games of one level, kind and period.

    It holds nothing that the boards do not: `rebuild_records` makes it again from them.
    """

    player = models.ForeignKey("Player", models.CASCADE, related_name="records", db_index=False)
    level = models.CharField(max_length=16)
    kind = models.CharField(max_length=10)  # solo or race
    period = models.CharField(max_length=7)  # "all", or a month such as "2026-12"
    listed = models.BooleanField(default=False)

    games = models.PositiveIntegerField(default=0)
    wins_by_rows = models.JSONField(default=dict)
    rows_total = models.PositiveIntegerField(default=0)
    average = models.FloatField(null=True)  # null until it can be ranked
    last_at = models.DateTimeField(null=True)

    best_board = models.ForeignKey("Board", models.PROTECT, null=True, related_name="+", db_index=False)
    best_rows = models.PositiveSmallIntegerField(null=True)
    best_ms = models.PositiveBigIntegerField(null=True)
    best_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "period", "level", "kind"], name="one_record_per_table")
        ]
        indexes = [
            models.Index(
                fields=["level", "kind", "period", *BEST_ORDER],
                condition=models.Q(listed=True, best_rows__isnull=False),
                name="record_best",
            ),
            models.Index(
                fields=["level", "kind", "period", *AVERAGE_ORDER],
                condition=models.Q(listed=True, average__isnull=False),
                name="record_average",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.level} {self.kind} {self.period}"

    @property
    def wins(self) -> int:
        return sum(self.wins_by_rows.values())
