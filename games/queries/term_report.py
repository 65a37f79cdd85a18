"""A class's report: its pupils by weeks."""

from collections import defaultdict
from datetime import date
from enum import StrEnum, auto
from statistics import fmean
from typing import NamedTuple
from zoneinfo import ZoneInfo

from games.models import Board, Group, Member, Training
from games.play.formats import kinds_with
from games.queries.group_weeks import monday_of
from games.queries.groups import members_of
from games.rules import Status
from games.rules.skill import change_in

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
        boards = Board.objects.filter(
            player__in=[pupil.player_id for pupil in self._pupils], against_hints__isnull=False
        )
        boards = boards.filter(game__kind__in=kinds_with("trend"), game__struck=False, game__late=False)
        fields = (
            "player",
            "game__day",
            "game__starts_at",
            "game__level",
            "status",
            "given",
            "against_hints",
            "rows_without_luck",
        )
        self._trainings = Training.objects.in_bulk([pupil.player_id for pupil in self._pupils])
        self._games: defaultdict[int, list[Played]] = defaultdict(list)
        for player, day, starts_at, level, status, given, against, rows in boards.order_by("game_id").values_list(
            *fields
        ):
            monday = monday_of(day or starts_at.astimezone(ZoneInfo(group.zone)).date())
            is_played_out = status in (Status.WON, Status.LOST) and not given
            self._games[player].append(Played(monday, level, against, rows if is_played_out else None))

    def levels(self) -> set[str]:
        return {game.level for games in self._games.values() for game in games}

    def mondays(self, level: str) -> list[date]:
        return sorted({game.monday for games in self._games.values() for game in games if game.level == level})

    def lines(self, level: str, mondays: list[date]) -> list[Line]:
        lines = []
        for pupil in self._pupils:
            games = [game for game in self._games[pupil.player_id] if game.level == level and game.monday in mondays]
            by_week = {game.monday: [other for other in games if other.monday == game.monday] for game in games}
            lines.append(
                Line(
                    pupil,
                    {monday: _cell(some) for monday, some in by_week.items()},
                    _cell(games),
                    _progress(games),
                    self._trainings.get(pupil.player_id),
                )
            )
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
