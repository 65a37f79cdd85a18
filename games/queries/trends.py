"""The games that show how someone plays: solo, daily and race games that were played out."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from games.models import Board
from games.play.formats import kinds_with
from games.rules import Status

GAMES_SHOWN = 200


class Point(NamedTuple):
    ended_at: datetime
    rows_without_luck: float
    against_hints: int
    rows: int
    status: str


def played_out() -> QuerySet[Board]:
    boards = Board.objects.filter(status__in=(Status.WON, Status.LOST), given=(), rows_without_luck__isnull=False)
    return boards.filter(game__kind__in=kinds_with("trend"), game__struck=False, game__late=False)


def trend(player_id: int, level: str) -> list[Point]:
    """The latest, oldest first."""
    latest = played_out().filter(player=player_id, game__level=level).order_by("-game_id")
    fields = ("game__ended_at", "rows_without_luck", "against_hints", "row_count", "status")
    return sorted(map(Point._make, latest.values_list(*fields)[:GAMES_SHOWN]))
