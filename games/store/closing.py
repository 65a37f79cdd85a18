"""Storing what is over, so that nothing done later moves it. Each function is safe to repeat."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.db import sql
from games.models import Group, Room, WeekResult
from games.queries.weeks import Weeks
from games.rules import timing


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
