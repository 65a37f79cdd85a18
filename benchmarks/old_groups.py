"""Adds 50 friends who play daily and 30 pupils who play twice a week: `python -m benchmarks.old_groups YEARS`."""

import sys
from datetime import datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

from benchmarks.history import Writer  # which sets Django up

# isort: split
from django.core.management import call_command
from django.utils import timezone

from games.models import Account, Board, Game, Group, Member, Room, Seat
from games.rules.timing import monday_of
from games.services import classes, groups
from games.store import closing, records
from tests.support.people import PASSWORD


def add_days(player_ids, days):
    chance, writer = Random(1), Writer()
    for player in player_ids:
        room = writer.add(Room, code=f"D{player:07}", kind="daily", level="easy")
        since = dict.fromkeys(("came_at", "seated_at", "away_since"), f"{days[0]} 00:00:00")
        seat = writer.add(Seat, room_id=room, player_id=player, name="Old", **since)
        for number, day in enumerate(days):
            moment, rows = str(datetime.combine(day, time(12))), chance.randint(3, 8)
            facts = {"kind": "daily", "level": "easy", "day": str(day), "ended_at": moment}
            names = {"number": number, "slug": f"d{player}x{number}"}
            game = writer.add(Game, room_id=room, starts_at=moment, has_figures=True, **names, **facts)
            facts |= {"status": "won", "row_count": rows, "place": 1, "against_hints": rows // 5}
            figure = rows + chance.gauss(0, 0.7)
            writer.add(Board, game_id=game, seat_id=seat, player_id=player, rows_without_luck=figure, **facts)
    writer.flush()
    records.rebuild(player_ids)


def fill(years):
    days = [timezone.localdate() - timedelta(days=ago) for ago in range(365 * years, 1, -1)]
    owner, *others = (Account.objects.create_user(f"Old {number}", password=PASSWORD).player for number in range(50))
    friends = groups.create_group(owner, "Friends", "easy", "friends", ZoneInfo("UTC"))
    Member.objects.bulk_create(Member(group=friends, player=one, name=one.name, joined_on=days[0]) for one in others)
    add_days([one.pk for one in (owner, *others)], days)
    school = groups.create_group(owner, "Class", "easy", "class", ZoneInfo("UTC"))
    classes.add_pupils(school, [f"Pupil {number}" for number in range(30)])
    add_days(list(school.members.values_list("player", flat=True)), [day for day in days if day.weekday() in (1, 3)])
    Member.objects.update(joined_on=days[0])
    Group.objects.update(open_week=monday_of(days[0]))
    closing.close_weeks_of(Group.objects.all())
    Account.objects.create_superuser("Operator", password=PASSWORD)


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    fill(int(sys.argv[1]))
