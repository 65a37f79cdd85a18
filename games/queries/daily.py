"""The daily code: attempts, streaks, its table and how everyone did."""

from collections import Counter, defaultdict
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from games.models import Board, DailySecret, Player, Room
from games.play.formats import Kind
from games.queries.leaderboards import PAGE_SIZE
from games.rules import LEVELS, Code, Status, read_code

ONE_DAY = timedelta(days=1)


class Streak(NamedTuple):
    current: int
    best: int
    today: str = ""  # the status of today's board, if there is one


class Spread(NamedTuple):
    """Every finished attempt, guests' included."""

    wins_by_rows: Counter[int]
    misses: int

    @property
    def attempts(self) -> int:
        return self.wins_by_rows.total() + self.misses

    def percent_beaten(self, rows: int) -> int | None:
        """Of the others, by one of these wins."""
        beaten = self.misses + sum(wins for used, wins in self.wins_by_rows.items() if used > rows)
        return 100 * beaten // (self.attempts - 1) if self.attempts > 1 else None


def attempt(player_id: int, level: str, day: date) -> Board | None:
    attempts = _attempts(player_id).filter(game__day=day, game__level=level)
    return attempts.select_related("game__room", "player").first()


def secret(level: str, day: date) -> Code | None:
    """None if nobody played it. The caller decides who may see it."""
    found = DailySecret.objects.filter(day=day, level=level).first()
    return read_code(found.secret) if found else None


def table(level: str, day: date, page: int) -> tuple[list[tuple[int, Board]], bool]:
    """Ranked like a best game. Returns one page, and whether there is another."""
    skipped = (page - 1) * PAGE_SIZE
    ordered = _listed_wins(level, day).select_related("player").order_by("row_count", "time_ms", "pk")
    boards = list(ordered[skipped : skipped + PAGE_SIZE + 1])
    return list(enumerate(boards[:PAGE_SIZE], start=skipped + 1)), len(boards) > PAGE_SIZE


def rank_of(board: Board) -> int | None:
    assert board.game.day
    if not (board.is_won and board.ranked and not board.game.struck and _is_listed(board.player_id)):
        return None
    sooner = Q(time_ms__lt=board.time_ms) | Q(time_ms=board.time_ms, pk__lt=board.pk)
    ahead = Q(row_count__lt=board.row_count) | Q(sooner, row_count=board.row_count)
    return 1 + _listed_wins(board.game.level, board.game.day).filter(ahead).count()


def spread(level: str, day: date) -> Spread:
    finished = _counted(level, day).exclude(status=Status.PLAYING)
    counts = list(finished.values_list("status", "row_count").annotate(Count("pk")))
    wins = Counter({rows: count for status, rows, count in counts if status == Status.WON})
    return Spread(wins, sum(count for status, _, count in counts if status != Status.WON))


def streaks(player: Player | None, today: date) -> dict[str, Streak]:
    """By level: dates in a row with the code cracked."""
    results: defaultdict[str, dict[date, str]] = defaultdict(dict)
    if player:
        for level, day, status in _attempts(player.pk).values_list("game__level", "game__day", "status"):
            assert day
            results[level][day] = status
    return {level: _streak(results[level], today) for level in LEVELS}


def _streak(results: dict[date, str], today: date) -> Streak:
    runs: dict[date, int] = {}
    for day in sorted(day for day, status in results.items() if status == Status.WON):
        runs[day] = runs.get(day - ONE_DAY, 0) + 1
    # Today breaks nothing until it is lost, nor does an open game. A traveller may have played a later date.
    latest = max([today, *results])
    while results.get(latest) == Status.PLAYING or (latest >= today and latest not in results):
        latest -= ONE_DAY
    return Streak(runs.get(latest, 0), max(runs.values(), default=0), results.get(today, ""))


def _attempts(player_id: int) -> QuerySet[Board]:
    return Board.objects.filter(seat__in=Room.objects.filter(owner__player=player_id, kind=Kind.DAILY).values("owner"))


def _is_listed(player_id: int) -> bool:
    return Player.objects.listed().filter(pk=player_id).exists()


def _counted(level: str, day: date) -> QuerySet[Board]:
    return Board.objects.filter(ranked=True, game__day=day, game__level=level, game__struck=False)


def _listed_wins(level: str, day: date) -> QuerySet[Board]:
    listed = Player.objects.listed().filter(pk=OuterRef("player"))
    return _counted(level, day).filter(Exists(listed), status=Status.WON)
