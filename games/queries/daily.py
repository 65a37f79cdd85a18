"""The daily code: attempts, streaks, its table and how everyone did."""

from collections import Counter, defaultdict
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.models import Board, DailySecret, Game, Player, Room
from games.play.formats import Kind
from games.queries.leaderboards import PAGE_SIZE
from games.rules import LEVELS, Code, Status, timing

ONE_DAY = timedelta(days=1)


class Attempt(NamedTuple):
    status: str
    rows: int
    late: bool = False


class Streak(NamedTuple):
    current: int
    best: int
    today: str = ""  # the status of today's board, if there is one


class Results(NamedTuple):
    """Of one daily code. The counts are of every finished attempt, guests' included."""

    ranking: list[int]  # the boards in its table, ordered like best games
    wins_by_rows: Counter[int]
    misses: int

    @property
    def attempts(self) -> int:
        return self.wins_by_rows.total() + self.misses

    def percent_beaten(self, rows: int) -> int | None:
        """Of the others, by one of these wins."""
        beaten = self.misses + sum(wins for used, wins in self.wins_by_rows.items() if used > rows)
        return 100 * beaten // (self.attempts - 1) if self.attempts > 1 else None

    def rank_of(self, board: Board | None) -> int | None:
        return self.ranking.index(board.pk) + 1 if board and board.pk in self.ranking else None

    def page(self, number: int) -> tuple[list[tuple[int, Board]], bool]:
        """Boards with their ranks, and whether there is another page."""
        skipped = (number - 1) * PAGE_SIZE
        shown = self.ranking[skipped : skipped + PAGE_SIZE]
        boards = Board.objects.select_related("player").in_bulk(shown)
        return list(enumerate((boards[pk] for pk in shown), start=skipped + 1)), len(self.ranking) > number * PAGE_SIZE


def attempt(player_id: int, level: str, day: date) -> Board | None:
    # Not a join, for which SQLite would go through everyone's games of that day.
    of_that_day = Exists(Game.objects.filter(pk=OuterRef("game"), day=day, level=level))
    return _attempts(player_id).filter(of_that_day).select_related("game__room", "player").first()


def secret(level: str, day: date) -> Code | None:
    """None if nobody played it. The caller decides who may see it."""
    found = DailySecret.objects.filter(day=day, level=level).first()
    return found.secret if found else None


def results(level: str, day: date) -> Results:
    """One pass over the day serves its table, a rank and the chart."""
    counted = Board.objects.filter(ranked=True, game__day=day, game__level=level, game__struck=False)
    listed = Exists(Player.objects.listed().filter(pk=OuterRef("player")))
    ordered = counted.exclude(status=Status.PLAYING).order_by("row_count", "time_ms", "pk")
    finished = list(ordered.values_list("pk", "status", "row_count", listed))
    wins = [(pk, rows, is_listed) for pk, status, rows, is_listed in finished if status == Status.WON]
    ranking = [pk for pk, _, is_listed in wins if is_listed]
    return Results(ranking, Counter(rows for _, rows, _ in wins), len(finished) - len(wins))


def streaks(player: Player | None, today: date) -> dict[str, Streak]:
    attempts = attempts_by_level(player)
    return {level: streak_of(attempts[level], today) for level in LEVELS}


def attempts_by_level(player: Player | None) -> defaultdict[str, dict[date, Attempt]]:
    found: defaultdict[str, dict[date, Attempt]] = defaultdict(dict)
    if player:
        fields = ("game__level", "game__day", "status", "row_count", "game__struck", "game__late")
        for level, day, status, rows, is_struck, is_late in _attempts(player.pk).values_list(*fields):
            counted = Status.LOST if is_struck and status == Status.WON else status
            found[level].setdefault(day, Attempt(counted, rows, is_late))
    return found


def streak_of(attempts: dict[date, Attempt], today: date) -> Streak:
    """Dates in a row with the code cracked."""
    statuses = {day: attempt.status for day, attempt in attempts.items() if not attempt.late}
    runs: dict[date, int] = {}
    for day in sorted(day for day, status in statuses.items() if status == Status.WON):
        runs[day] = runs.get(day - ONE_DAY, 0) + 1
    # A date breaks nothing while it can still be won. A traveller may have played a later one.
    latest, now = max([today, *statuses]), timezone.now()
    while statuses.get(latest) == Status.PLAYING or (latest not in statuses and now < timing.end_of(latest)):
        latest -= ONE_DAY
    return Streak(runs.get(latest, 0), max(runs.values(), default=0), statuses.get(today, ""))


def _attempts(player_id: int) -> QuerySet[Board]:
    """A merge can bring a second attempt at one code. The ranked one counts, or else the first."""
    seats = Room.objects.filter(owner__player=player_id, kind=Kind.DAILY).values("owner")
    return Board.objects.filter(seat__in=seats).order_by("-ranked", "pk")
