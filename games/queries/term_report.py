"""A class's report: its pupils by weeks."""

from collections import defaultdict
from datetime import date, datetime, time, timedelta
from enum import StrEnum, auto
from statistics import fmean
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import BooleanField, ExpressionWrapper, OuterRef, Q, QuerySet, Subquery

from games.db.prepared import prepared
from games.models import Board, Group, Member, Player, Training
from games.models.board import PLAYED_OUT, BoardQuerySet
from games.queries.groups import members_of
from games.rules.skill import change_in
from games.rules.timing import monday_of

DAILY_MARGIN = timedelta(days=3)  # a daily code goes by its own date, which may not be the one on which it ended
GAMES_TO_BE_STUCK = 6
SURE_ENOUGH = 1.65  # deviations, for 95%, since a term has few games


class Progress(StrEnum):
    IMPROVING = auto()
    STUCK = auto()
    STEADY = auto()
    TOO_FEW_GAMES = auto()


class Played(NamedTuple):
    monday: date
    against_hints: int
    rows_without_luck: float | None  # only of a game that was played out, as in a pupil's own trend
    in_a_team: bool


class Cell(NamedTuple):
    games: int
    rows_without_luck: float | None
    against_hints: int
    team_games: int  # which are in none of the other figures


class Line(NamedTuple):
    pupil: Member
    weeks: dict[date, Cell]  # without those in which they were absent
    total: Cell
    progress: Progress
    training: Training | None


class Weeks(NamedTuple):
    first: date  # a Monday
    after_last: date  # and the Monday after the last


ALL_WEEKS = Weeks(date(2000, 1, 3), date(3000, 1, 6))


class TermReport:
    """It reads only the weeks that are asked for, so that a page costs the same in a class's tenth year."""

    def __init__(self, group: Group) -> None:
        self._pupils, self._zone = members_of(group), ZoneInfo(group.zone)
        self._players = [pupil.player_id for pupil in self._pupils]
        self.trainings = Training.objects.in_bulk(self._players)

    def latest_monday(self, level: str, before: date = ALL_WEEKS.after_last) -> date | None:
        """Of a week with games."""
        found = _latest_of_each(self._players, level, before, self._start_of(before))
        return max((self._monday_of(day, ended_at) for day, ended_at in found), default=None)

    def lines(self, level: str, weeks: Weeks = ALL_WEEKS) -> list[Line]:
        games_of: defaultdict[int, list[Played]] = defaultdict(list)
        since, until = self._start_of(weeks.first) - DAILY_MARGIN, self._start_of(weeks.after_last) + DAILY_MARGIN
        for player, day, ended_at, against, figure, is_whole, team in _played(self._players, level, since, until):
            if weeks.first <= (monday := self._monday_of(day, ended_at)) < weeks.after_last:
                games_of[player].append(Played(monday, against, figure if is_whole else None, team is not None))
        return [self._line(pupil, games_of[pupil.player_id]) for pupil in self._pupils]

    def _line(self, pupil: Member, games: list[Played]) -> Line:
        by_week = defaultdict(list)
        for game in games:
            by_week[game.monday].append(game)
        weeks = {monday: _cell(some) for monday, some in by_week.items()}
        return Line(pupil, weeks, _cell(games), _progress(_own(games)), self.trainings.get(pupil.player_id))

    def _monday_of(self, day: date | None, ended_at: datetime) -> date:
        return monday_of(day or ended_at.astimezone(self._zone).date())

    def _start_of(self, day: date) -> datetime:
        return datetime.combine(day, time(), self._zone)


def mondays_of(lines: list[Line]) -> list[date]:
    return sorted({monday for line in lines for monday in line.weeks})


def _scored(level: str) -> BoardQuerySet:
    return (Board.objects.for_report() | Board.objects.in_a_team()).filter(level=level, against_hints__isnull=False)


@prepared
def _latest_of_each(player_ids: list[int], level: str, before: date, start: datetime) -> QuerySet[Board, Any]:
    earlier = _scored(level).filter(Q(day__lt=before) | Q(day=None, ended_at__lt=start), player=OuterRef("pk"))
    latest = Player.objects.filter(pk__in=player_ids).values(
        board=Subquery(earlier.order_by("-ended_at").values("pk")[:1])
    )
    return Board.objects.filter(pk__in=latest).values_list("day", "ended_at")


@prepared
def _played(player_ids: list[int], level: str, since: datetime, until: datetime) -> QuerySet[Board, Any]:
    boards = _scored(level).filter(player__in=player_ids, ended_at__gte=since, ended_at__lt=until).order_by("game_id")
    is_whole = ExpressionWrapper(PLAYED_OUT, BooleanField())
    return boards.values_list("player", "day", "ended_at", "against_hints", "rows_without_luck", is_whole, "team")


def _cell(games: list[Played]) -> Cell:
    own = _own(games)
    rows = _figures(own)
    return Cell(len(own), fmean(rows) if rows else None, sum(game.against_hints for game in own), len(games) - len(own))


def _own(games: list[Played]) -> list[Played]:
    return [game for game in games if not game.in_a_team]


def _progress(games: list[Played]) -> Progress:
    """Stuck is going against a hint in most of the latest games, with no sign of getting better."""
    change, latest = change_in(_figures(games), SURE_ENOUGH), games[-GAMES_TO_BE_STUCK:]
    if change and change.is_better:
        return Progress.IMPROVING
    if len(games) < GAMES_TO_BE_STUCK:
        return Progress.TOO_FEW_GAMES
    return Progress.STUCK if sum(game.against_hints > 0 for game in latest) > 2 * len(latest) / 3 else Progress.STEADY


def _figures(games: list[Played]) -> list[float]:
    return [game.rows_without_luck for game in games if game.rows_without_luck is not None]
