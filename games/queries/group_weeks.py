"""A group's daily attempts and its weeks' tables. They come from the boards, so strikes and merges reach them."""

from collections import Counter, defaultdict
from datetime import date, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils import timezone

from games.models import Board, Group, Record, Room
from games.models.record import ALL_TIME, SKILL
from games.play.formats import Kind
from games.rules import LEVELS, Mode, Status, timing

SIX_DAYS = timedelta(days=6)


class Attempt(NamedTuple):
    status: str
    rows: int
    slug: str


class Week(NamedTuple):
    monday: date
    points: dict[int, int]  # by player, best first

    @property
    def is_over(self) -> bool:
        return timing.end_of(self.monday + SIX_DAYS) <= timezone.now()

    @property
    def cup_winners(self) -> list[int]:
        best = max(self.points.values(), default=0)
        return [player for player, points in self.points.items() if points == best] if best and self.is_over else []


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


class GroupHistory:
    def __init__(self, group: Group) -> None:
        self._group = group
        self._stays = list(group.members.order_by("pk").values_list("player", "joined_on", "left_on"))
        self._players = {player for player, _, _ in self._stays}
        self._attempts = self._read_attempts()
        self._points = self._add_up()

    def attempts_on(self, day: date) -> dict[int, Attempt]:
        return self._attempts.get(day, {})

    def week_of(self, day: date) -> Week:
        """Of those who are members at its end. The week in which they joined counts whole."""
        monday = monday_of(day)
        sunday = monday + SIX_DAYS
        is_over = Week(monday, {}).is_over
        players = [
            player
            for player, joined_on, left_on in self._stays
            if (joined_on <= sunday or not is_over) and (left_on is None or left_on > sunday)
        ]
        points = {player: self._points[monday][player] if self._had_joined(player, sunday) else 0 for player in players}
        return Week(monday, dict(sorted(points.items(), key=lambda item: -item[1])))

    def weeks_before(self, day: date) -> list[Week]:
        """Newest first, without those in which nobody scored."""
        weeks = [self.week_of(monday) for monday in sorted(self._points, reverse=True) if monday < monday_of(day)]
        return [week for week in weeks if any(week.points.values())]

    def cups(self, today: date) -> Counter[int]:
        return Counter(player for week in self.weeks_before(today) for player in week.cup_winners)

    def skills(self) -> dict[int, float | None]:
        records = Record.objects.filter(player__in=self._players, kind=SKILL, level=self._group.level, period=ALL_TIME)
        return dict(records.values_list("player", "average"))

    def _had_joined(self, player: int, day: date) -> bool:
        return any(one == player and joined_on <= day for one, joined_on, _ in self._stays)

    def _read_attempts(self) -> dict[date, dict[int, Attempt]]:
        """A merge can bring a second attempt at one code. The ranked one counts, or else the first."""
        level, since = self._group.level, self._group.created_at.date() - timedelta(days=8)
        seats = Room.objects.filter(owner__player__in=self._players, kind=Kind.DAILY, level=level).values("owner")
        boards = Board.objects.filter(seat__in=seats, game__late=False, game__day__gte=since).order_by("-ranked", "pk")
        found: defaultdict[date, dict[int, Attempt]] = defaultdict(dict)
        fields = ("game__day", "player", "status", "row_count", "game__slug", "game__struck")
        for day, player, status, rows, slug, is_struck in boards.values_list(*fields):
            counted = Status.LOST if is_struck and status == Status.WON else status
            found[day].setdefault(player, Attempt(counted, rows, slug))
        return found

    def _add_up(self) -> defaultdict[date, Counter[int]]:
        """Rows saved, by Monday and player."""
        group = self._group
        wins = [
            (day, player, attempt.rows)
            for day, attempts in self._attempts.items()
            for player, attempt in attempts.items()
            if attempt.status == Status.WON
        ]
        races = Board.objects.finished().filter(game__room__group=group, game__kind=Kind.RACE, game__level=group.level)
        races = races.filter(status=Status.WON, game__mode=Mode.FEWEST_ROWS, game__setter=None, game__struck=False)
        for starts_at, player, rows in races.values_list("game__starts_at", "player", "row_count"):
            wins.append((starts_at.astimezone(ZoneInfo(group.zone)).date(), player, rows))
        points: defaultdict[date, Counter[int]] = defaultdict(Counter)
        for day, player, rows in wins:
            points[monday_of(day)][player] += LEVELS[group.level].rows + 1 - rows
        return points
