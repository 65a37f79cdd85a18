"""The daily code: attempts, streaks, its table and how everyone did."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.db.prepared import first, prepared
from games.models import Board, DailySecret, Player
from games.play.state import Unranked
from games.queries.leaderboards import PAGE_SIZE
from games.queries.paging import Page, paginate
from games.rules import LEVELS, Code, Status, timing
from games.rules.streaks import ONE_DAY, run_of

_FACTS = ("player", "level", "day", "status", "struck", "row_count", "unranked", "second_attempt", "cut_short")


class Attempt(NamedTuple):
    status: str  # a win that was struck is lost
    rows: int
    late: bool
    is_second: bool
    cut_short: bool
    slug: str = ""


class Streak(NamedTuple):
    current: int
    best: int
    forgiven: frozenset[date]
    today: str  # the status of today's board, if there is one
    open_day: date | None  # an earlier one that they have missed, and can still win for their streak


class Results(NamedTuple):
    """Of one daily code. The counts are of every finished attempt, guests' included."""

    ranking: list[int]  # the boards in its table, ordered like best games
    wins_by_rows: Counter[int]
    misses: set[int]
    wins: set[int]

    @property
    def attempts(self) -> int:
        return len(self.wins) + len(self.misses)

    def percent_beaten(self, rows: int) -> int | None:
        """Of the others, by one of these wins."""
        beaten = len(self.misses) + sum(wins for used, wins in self.wins_by_rows.items() if used > rows)
        return 100 * beaten // (self.attempts - 1) if self.attempts > 1 else None

    def rank_of(self, board: Board | None) -> int | None:
        return self.ranking.index(board.pk) + 1 if board and board.pk in self.ranking else None

    def page(self, number: int) -> Page[tuple[int, Board]]:
        page = paginate(self.ranking, number, PAGE_SIZE)
        boards = {board.pk: board for board in _with_players(page.items)}
        return page.convert(lambda ids: list(enumerate((boards[pk] for pk in ids), start=page.skipped + 1)))


def attempt(player_id: int, level: str, day: date) -> Board | None:
    """The better one, where a merge has brought two."""
    found = _boards_of_a_day(player_id, level, day)
    return min(found, key=lambda one: _worth(_counted(one.status, one.struck), one.row_count), default=None)


def secret(level: str, day: date) -> Code | None:
    """None if nobody played it. The caller decides who may see it."""
    return first(_secrets(level, day))


def results(level: str, day: date) -> Results:
    """One pass over the day serves its table, a rank and the chart."""
    finished = _finished_on(level, day)
    wins = {pk: rows for pk, status, rows, _ in finished if status == Status.WON}
    ranking = [pk for pk, _, _, is_listed in finished if is_listed and pk in wins]
    return Results(ranking, Counter(wins.values()), {pk for pk, *_ in finished if pk not in wins}, set(wins))


def attempts_by_level(player: Player | None) -> defaultdict[str, dict[date, Attempt]]:
    """The better of each day, for the streak and the calendar."""
    found: defaultdict[str, dict[date, Attempt]] = defaultdict(dict)
    for (_, level, day), attempts in _by_day(_attempts_of(player.pk) if player else []).items():
        found[level][day] = min(attempts, key=lambda one: (one.late, _worth(one.status, one.rows)))
    return found


def first_attempts(player_ids: Collection[int], level: str, since: date) -> defaultdict[date, dict[int, Attempt]]:
    """By day and player, for a group. One that was cut short by a later win adds its rows to that win's."""
    found: defaultdict[date, dict[int, Attempt]] = defaultdict(dict)
    for (player, _, day), attempts in _by_day(_attempts_since(player_ids, level, since)).items():
        earlier = min(attempts, key=lambda one: (not one.rows, one.is_second))
        better = min(attempts, key=lambda one: _worth(one.status, one.rows))
        is_carried_on = earlier.cut_short and better.status == Status.WON
        found[day][player] = better._replace(rows=earlier.rows + better.rows) if is_carried_on else earlier
    return found


def streak_of(attempts: dict[date, Attempt], today: date) -> Streak:
    first_open = timing.first_open_day(timezone.now())
    in_time = {day: attempt for day, attempt in attempts.items() if not attempt.late}
    won = {day for day, attempt in in_time.items() if attempt.status == Status.WON}
    in_play = {day for day, attempt in in_time.items() if attempt.status == Status.PLAYING and day >= first_open}
    lost = {day for day, attempt in in_time.items() if attempt.rows or attempt.status == Status.RESIGNED}
    lost -= won | in_play
    # Only someone who has played lately has missed a day. To a newcomer, yesterday is just yesterday.
    is_regular = any(first_open - 2 * ONE_DAY <= day < today for day in won)
    earlier = (first_open + ONE_DAY * number for number in range((today - first_open).days if is_regular else 0))
    open_day = next((day for day in earlier if day not in in_time or day in in_play), None)
    return Streak(*run_of(won, lost, first_open), in_time[today].status if today in in_time else "", open_day)


def rows_saved(attempt: Attempt, level: str) -> int:
    """Its points in a week."""
    return max(0, LEVELS[level].rows + 1 - attempt.rows) if attempt.status == Status.WON else 0


@prepared
def _boards_of_a_day(player_id: int, level: str, day: date) -> QuerySet[Board]:
    boards = Board.objects.daily_attempts().filter(player=player_id, day=day, level=level)
    return boards.select_related("game__room", "player")


@prepared
def _secrets(level: str, day: date) -> QuerySet[DailySecret, Code]:
    return DailySecret.objects.filter(day=day, level=level).values_list("secret", flat=True)


@prepared
def _finished_on(level: str, day: date) -> QuerySet[Board, Any]:
    listed = Exists(Player.objects.listed().filter(pk=OuterRef("player")))
    ordered = Board.objects.for_daily_table().filter(day=day, level=level).order_by("row_count", "time_ms", "pk")
    return ordered.values_list("pk", "status", "row_count", listed)


@prepared
def _with_players(board_ids: list[int]) -> QuerySet[Board]:
    return Board.objects.filter(pk__in=board_ids).select_related("player")


@prepared
def _attempts_of(player_id: int) -> QuerySet[Board, Any]:
    return Board.objects.daily_attempts().filter(player=player_id).values_list(*_FACTS)


@prepared
def _attempts_since(player_ids: Collection[int], level: str, since: date) -> QuerySet[Board, Any]:
    boards = Board.objects.for_streak().filter(player__in=player_ids, level=level, day__gte=since)
    return boards.values_list(*_FACTS, "game__slug")


def _by_day(boards: list[Any]) -> dict[tuple[int, str, date], list[Attempt]]:
    found = defaultdict(list)
    for player, level, day, status, struck, rows, unranked, *rest in boards:
        found[player, level, day].append(Attempt(_counted(status, struck), rows, unranked == Unranked.LATE, *rest))
    return found


def _counted(status: str, is_struck: bool) -> str:
    return Status.LOST if is_struck and status == Status.WON else status


def _worth(status: str, rows: int) -> tuple[bool, bool, int]:
    """Least for the best: a win, and then one that may still be won."""
    return status != Status.WON, status != Status.PLAYING, rows
