"""Storing what is over, so that nothing done later moves it. Each function is safe to repeat."""

from django.db import transaction
from django.db.models import Max, Min, QuerySet
from django.utils import timezone

from games.db import sql
from games.models import ClosedMonth, Game, Group, Room, Skill, Trophy, WeekResult
from games.models.record import month_after, month_of, start_of
from games.models.skill import SKILL_ORDER
from games.queries.weeks import Weeks
from games.rules import LEVELS, timing
from games.rules.skill import GAMES_FOR_A_TROPHY, TROPHIES


def close_weeks_of(groups: QuerySet[Group]) -> None:
    monday = timing.monday_of(timing.first_open_day(timezone.now()))
    due = groups.filter(open_week__lt=monday)
    for group_id, room_id in list(due.values_list("pk", "room")):
        with transaction.atomic():
            sql.select_among(Room, ("id",), [room_id], lock="")
            if group := due.filter(pk=group_id).first():
                weeks = Weeks(group).not_stored_before(monday)
                WeekResult.objects.bulk_create(result for week in weeks for result in week.results)
                due.filter(pk=group_id).update(open_week=monday)


def close_months() -> None:
    """A month waits until its last games have ended and have their figures."""
    this_month = month_of(timezone.now())
    closed = ClosedMonth.objects.aggregate(latest=Max("month"))["latest"]
    if closed and month_after(closed) >= this_month:
        return
    begun = start_of(this_month)
    if (
        Game.objects.filter(ended_at__lt=begun, has_figures=False).exists()
        or Game.objects.filter(due_at__lt=begun).exists()
    ):
        return
    month = month_after(closed) if closed else Skill.objects.aggregate(first=Min("period"))["first"]
    while month and month < this_month:
        with transaction.atomic():
            if ClosedMonth.objects.get_or_create(month=month)[1]:
                _give_trophies(month)
        month = month_after(month)


def _give_trophies(month: str) -> None:
    for level in LEVELS:
        table = Skill.objects.filter(level=level, period=month, listed=True, rows__isnull=False)
        winners = table.filter(games__gte=GAMES_FOR_A_TROPHY).order_by(*SKILL_ORDER)[:TROPHIES]
        Trophy.objects.bulk_create(
            Trophy(player_id=skill.player_id, level=level, month=month, place=place)
            for place, skill in enumerate(winners, start=1)
        )
