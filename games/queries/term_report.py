"""A class's report: its pupils by weeks."""

from collections import defaultdict
from datetime import date
from enum import StrEnum, auto
from statistics import fmean
from typing import NamedTuple
from zoneinfo import ZoneInfo

from games.models import Board, Group, Member, Training
from games.queries.groups import members_of
from games.rules.skill import change_in
from games.rules.timing import monday_of

GAMES_TO_BE_STUCK = 6
SURE_ENOUGH = 1.65  # deviations, for 95%, since a term has few games


class Progress(StrEnum):
    IMPROVING = auto()
    STUCK = auto()
    STEADY = auto()
    TOO_FEW_GAMES = auto()


class Played(NamedTuple):
    monday: date
    level: str
    against_hints: int
    rows_without_luck: float | None  # only of a game that was played out, as in a pupil's own trend


class Cell(NamedTuple):
    games: int
    rows_without_luck: float | None
    against_hints: int


class Line(NamedTuple):
    pupil: Member
    weeks: dict[date, Cell]  # without those in which they were absent
    total: Cell
    progress: Progress
    training: Training | None


class TermReport:
    def __init__(self, group: Group) -> None:
        self._pupils = members_of(group)
        players = [pupil.player_id for pupil in self._pupils]
        boards = Board.objects.filter(player__in=players).exclude(against_hints=None)
        figures = dict(boards.for_trend().values_list("pk", "rows_without_luck"))
        self._trainings, zone = Training.objects.in_bulk(players), ZoneInfo(group.zone)
        self._games: defaultdict[int, list[Played]] = defaultdict(list)
        fields = ("pk", "player", "day", "ended_at", "level", "against_hints")
        for pk, player, day, ended_at, level, against in boards.for_report().order_by("game_id").values_list(*fields):
            monday = monday_of(day or ended_at.astimezone(zone).date())
            self._games[player].append(Played(monday, level, against, figures.get(pk)))

    def levels(self) -> set[str]:
        return {game.level for games in self._games.values() for game in games}

    def mondays(self, level: str) -> list[date]:
        return sorted({game.monday for games in self._games.values() for game in games if game.level == level})

    def lines(self, level: str, mondays: list[date]) -> list[Line]:
        lines, wanted = [], set(mondays)
        for pupil in self._pupils:
            games = [game for game in self._games[pupil.player_id] if game.level == level and game.monday in wanted]
            by_week = defaultdict(list)
            for game in games:
                by_week[game.monday].append(game)
            weeks = {monday: _cell(some) for monday, some in by_week.items()}
            lines.append(Line(pupil, weeks, _cell(games), _progress(games), self._trainings.get(pupil.player_id)))
        return lines


def _cell(games: list[Played]) -> Cell:
    rows = _figures(games)
    return Cell(len(games), fmean(rows) if rows else None, sum(game.against_hints for game in games))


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
