"""A group's weeks. Those that are over are stored, by `games.store.closing`, and the rest come from the boards."""

from collections import Counter
from collections.abc import Collection
from datetime import date, timedelta
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from games.db.prepared import prepared
from games.models import Group, Member, Player, WeekResult
from games.queries import daily
from games.queries.paging import Page, paginate
from games.rules import timing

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
        self._stays = _stays_in(group.pk)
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
                points[player] += daily.rows_saved(attempt, self._group.level)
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
        recent = [one.player_id for week in self.not_stored_before(today) for one in week.results if one.cup]
        return Counter(recent) + Counter(dict(_cups_stored(self._group.pk, self._group.open_week)))


class Cup(NamedTuple):
    group: Group
    monday: date
    winners: list[Member]
    points: int


def latest_cups(groups: Collection[Group], player: Player) -> list[Cup]:
    """Those of the week that ended last, in each group where the player was a member then."""
    monday = timing.monday_of(timing.first_open_day(timezone.now())) - WEEK
    found = _cups_and_own_results([group.pk for group in groups], monday, player.pk)
    own = {group for group, who, _, _ in found if who == player.pk}
    points = {(group, who): points for group, who, cup, points in found if cup and group in own}
    if not points:
        return []
    members = _members_among(own, [who for _, who in points if who])
    winners = [one for one in members if (one.group_id, one.player_id) in points]
    by_group = {group: [one for one in winners if one.group_id == group.pk] for group in groups}
    return [Cup(group, monday, some, points[group.pk, some[0].player_id]) for group, some in by_group.items() if some]


@prepared
def _stays_in(group_id: int) -> QuerySet[Member, Any]:
    return Member.objects.filter(group=group_id).order_by("pk").values_list("player", "joined_on", "left_on")


@prepared
def _cups_stored(group_id: int, before: date) -> QuerySet[WeekResult, Any]:
    cups = WeekResult.objects.filter(group=group_id, cup=True, monday__lt=before)
    return cups.values_list("player").annotate(Count("pk"))


@prepared
def _cups_and_own_results(group_ids: list[int], monday: date, player_id: int) -> QuerySet[WeekResult, Any]:
    results = WeekResult.objects.filter(Q(cup=True) | Q(player=player_id), group__in=group_ids, monday=monday)
    return results.values_list("group", "player", "cup", "points")


@prepared
def _members_among(group_ids: set[int], player_ids: list[int]) -> QuerySet[Member]:
    members = Member.objects.current().filter(group__in=group_ids, player__in=player_ids)
    return members.select_related("player__account")
