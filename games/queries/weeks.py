"""A group's weeks. Those that are over are stored, by `games.store.closing`, and the rest come from the boards."""

from collections import Counter
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from django.db.models import Count
from django.utils import timezone

from games.models import Group, WeekResult
from games.queries import daily
from games.queries.paging import Page, paginate
from games.rules import LEVELS, Status, timing

WEEK = timedelta(weeks=1)


class Week(NamedTuple):
    monday: date
    results: list[WeekResult]  # best first

    @property
    def is_over(self) -> bool:
        return self.monday + WEEK <= timing.first_open_day(timezone.now())

    @property
    def has_points(self) -> bool:
        return any(result.points for result in self.results)


class Weeks:
    def __init__(self, group: Group) -> None:
        self._group = group
        self._stays = list(group.members.order_by("pk").values_list("player", "joined_on", "left_on"))
        players = {player for player, _, _ in self._stays}
        self.attempts = daily.first_attempts(players, group.level, since=group.open_week - WEEK)

    def week_of(self, day: date) -> Week:
        """One that is not stored. It has those who are members at its end, and their first week counts whole."""
        week = Week(timing.monday_of(day), [])
        days = [week.monday + timedelta(days=number) for number in range(7)]
        stays = [(player, joined) for player, joined, left in self._stays if left is None or left > days[-1]]
        counted = {player for player, joined in stays if joined <= days[-1]}
        points = {player: 0 for player, _ in stays if player in counted or not week.is_over}
        played = set()
        for player, attempt in (found for day in days for found in self.attempts[day].items()):
            if player in counted and attempt.rows:
                played.add(player)
                saved = LEVELS[self._group.level].rows + 1 - attempt.rows
                points[player] += max(0, saved) if attempt.status == Status.WON else 0
        for player, own in sorted(points.items(), key=lambda item: -item[1]):
            cup = week.is_over and len(played) > 1 and own == max(points.values()) > 0
            week.results.append(
                WeekResult(group=self._group, monday=week.monday, player_id=player, points=own, cup=cup)
            )
        return week

    def not_stored_before(self, day: date) -> list[Week]:
        """Newest first, without those in which nobody scored."""
        count = (timing.monday_of(day) - self._group.open_week) // WEEK
        weeks = (self.week_of(self._group.open_week + WEEK * number) for number in reversed(range(count)))
        return [week for week in weeks if week.has_points]

    def before(self, day: date, page: int, size: int) -> Page[Week]:
        recent = {week.monday: week for week in self.not_stored_before(day)}
        stored = self._group.week_results.filter(monday__lt=self._group.open_week)
        mondays = paginate(
            [*recent, *stored.order_by("-monday").values_list("monday", flat=True).distinct()], page, size
        )
        results = stored.filter(monday__in=mondays.items).order_by("monday", "-points", "pk")
        weeks = recent | {monday: Week(monday, list(some)) for monday, some in groupby(results, lambda one: one.monday)}
        return mondays.convert(lambda shown: [weeks[monday] for monday in shown])

    def cups(self, today: date) -> Counter[int | None]:
        stored = self._group.week_results.filter(cup=True, monday__lt=self._group.open_week)
        recent = [one.player_id for week in self.not_stored_before(today) for one in week.results if one.cup]
        return Counter(recent) + Counter(dict(stored.values_list("player").annotate(Count("pk"))))
