"""The daily code's table and streaks."""

from datetime import UTC, date, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Board, DailySecret, Player, Room
from games.play.formats import Kind
from games.queries.leaderboards import PAGE_SIZE
from games.rules import Status


class Streak(NamedTuple):
    current: int
    best: int


def today() -> date:
    """Once a day has begun, the clock's stepping back does not bring the day before, whose code is public."""
    day = timezone.now().astimezone(UTC).date()
    tomorrow = day + timedelta(days=1)
    return tomorrow if DailySecret.objects.filter(day=tomorrow).exists() else day


def attempt(player: Player | None, level: str, day: date) -> Board | None:
    return _attempts(player, level).filter(game__day=day).select_related("game__room", "player").first()


def table(level: str, day: date, page: int) -> tuple[list[tuple[int, Board]], bool]:
    """Ranked like a best game. Returns one page, and whether there is another."""
    skipped = (page - 1) * PAGE_SIZE
    ordered = _listed_wins(level, day).select_related("player").order_by("row_count", "time_ms", "pk")
    boards = list(ordered[skipped : skipped + PAGE_SIZE + 1])
    return list(enumerate(boards[:PAGE_SIZE], start=skipped + 1)), len(boards) > PAGE_SIZE


def rank_of(board: Board) -> int | None:
    assert board.game.day
    wins = _listed_wins(board.game.level, board.game.day)
    if not wins.filter(pk=board.pk).exists():
        return None
    sooner = Q(time_ms__lt=board.time_ms) | Q(time_ms=board.time_ms, pk__lt=board.pk)
    return 1 + wins.filter(Q(row_count__lt=board.row_count) | Q(sooner, row_count=board.row_count)).count()


def streak(player: Player | None, level: str) -> Streak:
    """Days in a row with the code cracked. Today breaks it only once it is lost."""
    results = dict(_attempts(player, level).exclude(status=Status.PLAYING).values_list("game__day", "status"))
    runs: dict[date, int] = {}
    for day in sorted(day for day, status in results.items() if day and status == Status.WON):
        runs[day] = runs.get(day - timedelta(days=1), 0) + 1
    day = today()
    latest = day if day in results else day - timedelta(days=1)
    return Streak(runs.get(latest, 0), max(runs.values(), default=0))


def _attempts(player: Player | None, level: str) -> QuerySet[Board]:
    seats = Room.objects.filter(owner__player=player, kind=Kind.DAILY, level=level).values("owner")
    return Board.objects.filter(seat__in=seats) if player else Board.objects.none()


def _listed_wins(level: str, day: date) -> QuerySet[Board]:
    listed = Player.objects.listed().filter(pk=OuterRef("player"))
    wins = Board.objects.filter(Exists(listed), status=Status.WON, ranked=True)
    return wins.filter(game__day=day, game__level=level, game__struck=False)
