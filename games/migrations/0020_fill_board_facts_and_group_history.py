"""Puts on each board the facts that its figures depend on, and stores groups' finished weeks as they stand."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from math import sqrt
from typing import Any
from zoneinfo import ZoneInfo

from django.core import signing
from django.db import migrations
from django.db.models import Exists, F, Max, Min, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce, Greatest, Least
from django.utils import timezone

from games.privacy import made_up_name

ROWS = {"easy": 10, "intermediate": 10, "hard": 20, "extreme": 30}
RACES = ("race", "public")
EMAIL = re.compile(r"\S ?@ ?[\w-]+[.,][^\W\d_]{2}")
Tables = Callable[[str], Any]


def tables(apps: Any, schema_editor: Any) -> Tables:
    return lambda name: apps.get_model(name if "." in name else f"games.{name}").objects.using(
        schema_editor.connection.alias
    )


def forwards(apps: Any, schema_editor: Any) -> None:
    table = tables(apps, schema_editor)
    for step in (
        copy_facts_to_boards,
        say_why_boards_are_unranked,
        date_seats,
        move_pupils,
        keep_emails_private,
        move_records,
    ):
        step(table)
    seen = latest_use_of_sessions(table)
    for group in list(table("Group").select_related("owner")):
        room = table("Room").get(group=group, kind="race")
        table("Group").filter(pk=group.pk).update(room=room, open_week=store_finished_weeks(table, group))
        name_members(table, group, room)
        give_room_to_owner(table, group, room)
        list_latest_matches(table, group, room)
        date_owner(table, group, seen)
    table("Room").update(stamp=F("stamp") / 2 + 1)


def copy_facts_to_boards(table: Tables) -> None:
    table("Game").filter(room__group__isnull=False).update(in_group=True)
    game = table("Game").filter(pk=OuterRef("game"))
    facts = ("kind", "level", "day", "ended_at", "in_group", "struck")
    table("Board").update(**{name: Subquery(game.values(name)) for name in facts})


def say_why_boards_are_unranked(table: Tables) -> None:
    """Each step overrides the ones before it. A race that is still running counts as it would have."""
    games, boards = table("Game"), table("Board")
    games.filter(kind__in=RACES).update(unranked="old_race")
    games.filter(ranked=False).update(unranked="old_unranked_race")
    games.filter(setter__isnull=False).update(unranked="setter")
    games.exclude(level__in=ROWS).update(unranked="level")
    boards.exclude(game__unranked="").update(unranked=Subquery(games.filter(pk=OuterRef("game")).values("unranked")))
    # Format 3 did not say why a daily board was unranked. Without a merged guest, it was a shared browser.
    lost_rank = boards.filter(ranked=False, game__ranked=True)
    lost_rank.update(unranked="merged")
    had_merges = Exists(table("Player").filter(merged_into=OuterRef("player")))
    lost_rank.filter(~had_merges, day__isnull=False, player__merged_into=None).update(unranked="shared_browser")
    boards.filter(game__late=True).update(unranked="late")
    boards.filter(game__room__code_seen=True).update(unranked="code_seen")
    boards.filter(player__kind__in=("bot", "echo")).update(unranked="not_a_person")
    # Of two attempts at a daily code, the ranked one counted, or else the first.
    alike = boards.filter(player=OuterRef("player"), day=OuterRef("day"), level=OuterRef("level"), row_count__gt=0)
    counted = Subquery(alike.order_by("-ranked", "pk").values("pk")[:1])
    others = boards.filter(day__isnull=False, row_count__gt=0).alias(counted=counted).exclude(pk=F("counted"))
    others.update(second_attempt=True)


def date_seats(table: Tables) -> None:
    """As near as the games that they played can tell."""
    played = table("Board").filter(seat=OuterRef("pk")).values("seat")
    first = Subquery(played.annotate(at=Min("game__starts_at")).values("at"))
    last = Subquery(played.annotate(at=Max(Coalesce("ended_at", "game__starts_at"))).values("at"))
    table("Seat").update(came_at=Least("seated_at", Coalesce(first, "seated_at")))
    gone = table("Seat").exclude(status="seated").filter(room__kind__in=RACES).exclude(name="", status="left")
    gone.update(left_at=Greatest(Coalesce("away_since", "seated_at"), Coalesce(last, "seated_at")))


def move_pupils(table: Tables) -> None:
    for member in table("Member").filter(card__isnull=False):
        table("Pupil").create(member_id=member.pk, key=member.key, card=member.card)


def keep_emails_private(table: Tables) -> None:
    for account in list(table("Account").filter(key__contains="@")):
        if EMAIL.search(account.key):
            table("Account").filter(pk=account.pk).update(name_is_email=True)
            table("Record").filter(player=account.player_id).update(listed=False)
            among_strangers = table("Seat").filter(player=account.player_id, room__among_strangers=True)
            among_strangers.exclude(name="").update(name=made_up_name(account.player_id))


def move_records(table: Tables) -> None:
    records = table("Record")
    board = table("Board").filter(game=OuterRef("best_game"), player=OuterRef("player"))
    records.filter(best_game__isnull=False).update(best_board=Subquery(board.values("pk")))
    too_lucky, skill = find_the_too_lucky(table), table("Skill").model
    moved = (
        skill(
            player_id=player,
            level=level,
            period=period,
            listed=listed,
            games=games,
            last_at=last_at,
            rows=None if (player, level) in too_lucky else rows,
            too_lucky=(player, level) in too_lucky,
        )
        for player, level, period, listed, games, rows, last_at in records.filter(kind="skill").values_list(
            "player", "level", "period", "listed", "games", "average", "last_at"
        )
    )
    table("Skill").bulk_create(moved, batch_size=2000)
    records.filter(kind="skill").delete()


def find_the_too_lucky(table: Tables) -> set[tuple[int, str]]:
    boards = table("Board").filter(
        kind__in=("solo", "daily"), unranked="", struck=False, rows_without_luck__isnull=False
    )
    luck: defaultdict[tuple[int, str], list[float]] = defaultdict(list)
    newest_first = boards.order_by("-ended_at", "-game_id").values_list(
        "player", "level", "status", "row_count", "rows_without_luck"
    )
    for player, level, status, rows, figure in newest_first.iterator():
        luck[player, level].append(figure - (rows if status == "won" else ROWS[level] + 1))
    return {key for key, games in luck.items() if sum(games[:100]) > 4 * sqrt(len(games[:100]))}


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def store_finished_weeks(table: Tables, group: Any) -> date:
    """By format 3's formula, in which races scored and one player was enough for a cup. Returns the first open Monday."""
    open_week = monday_of((timezone.now().astimezone(UTC) - timedelta(hours=12)).date())
    stays = list(table("Member").filter(group=group).order_by("pk").values_list("player", "joined_on", "left_on"))
    dailies = table("Board").filter(player__in={stay[0] for stay in stays}, level=group.level, game__late=False)
    dailies = dailies.filter(day__gte=group.created_at.date() - timedelta(days=8)).order_by("ranked", "-pk")
    counted = {
        (day, player): rest
        for day, player, *rest in dailies.values_list("day", "player", "status", "struck", "row_count")
    }
    wins = [
        (day, player, rows)
        for (day, player), (status, struck, rows) in counted.items()
        if status == "won" and not struck
    ]
    races = table("Board").filter(game__room__group=group, kind="race", level=group.level, place__isnull=False)
    races = races.filter(status="won", struck=False, game__mode="fewest_rows", game__setter=None)
    for starts_at, player, rows in races.values_list("game__starts_at", "player", "row_count"):
        wins.append((starts_at.astimezone(ZoneInfo(group.zone)).date(), player, rows))
    saved: defaultdict[date, Counter[int]] = defaultdict(Counter)
    for day, player, rows in wins:
        saved[monday_of(day)][player] += ROWS[group.level] + 1 - rows

    results, result = [], table("WeekResult").model
    for monday in sorted(monday for monday in saved if monday < open_week):
        sunday = monday + timedelta(days=6)
        points = {
            player: saved[monday][player] for player, joined, left in stays if joined <= sunday < (left or date.max)
        }
        if best := max(points.values(), default=0):
            results += [
                result(group_id=group.pk, monday=monday, player_id=player, points=own, cup=own == best)
                for player, own in points.items()
            ]
    table("WeekResult").bulk_create(results, batch_size=2000)
    return open_week


def name_members(table: Tables, group: Any, room: Any) -> None:
    """As the group's page had them, with a number for the second of a name. Those who have left lose theirs."""
    taken, seats = set(), table("Seat").filter(room=room).exclude(player__kind="bot")
    members = list(table("Member").filter(group=group, left_on=None).select_related("player").order_by("pk"))
    for member in members:
        name, number = member.player.name, 1
        while unicodedata.normalize("NFKC", name).casefold() in taken:
            number += 1
            name = f"{member.player.name[: 29 - len(str(number))].rstrip()} {number}"
        taken.add(unicodedata.normalize("NFKC", name).casefold())
        table("Member").filter(pk=member.pk).update(name=name)
        seats.filter(player=member.player).exclude(name="").exclude(player__account__hidden=True).update(name=name)
    still_in = [group.owner_id, *(member.player_id for member in members)]
    gone = seats.exclude(Q(player__in=still_in) | Q(player__merged_into__in=still_in))
    table("Board").filter(seat__in=gone).update(name="")
    table("Game").filter(setter__in=gone).update(setter_name="")
    gone.update(name="", status="left")


def give_room_to_owner(table: Tables, group: Any, room: Any) -> None:
    now = timezone.now()
    kept = {"status": "left", "came_at": now, "seated_at": now, "away_since": now}
    seat, _ = table("Seat").get_or_create(room=room, player_id=group.owner_id, defaults=kept)
    table("Seat").filter(pk=seat.pk, status="removed").update(status="left")
    table("Room").filter(pk=room.pk).exclude(owner=seat).update(owner=seat, stand_in=None, stand_in_due_at=now)


def list_latest_matches(table: Tables, group: Any, room: Any) -> None:
    """A room has kept only its latest."""
    for played_in in (
        table("Room").filter(pk__in=[room.pk, group.kept_from_id], rounds__isnull=False).select_related("game")
    ):
        series = played_in.series
        champions = (
            table("Seat")
            .filter(pk__in=series.winners, points__gt=0)
            .values_list(Coalesce("player__merged_into", "player"), flat=True)
        )
        if series.over and len(series.places) > 1 and champions:
            match = table("GroupMatch").create(
                group_id=group.pk, ended_at=played_in.game.ended_at, rounds=played_in.rounds
            )
            match.champions.set(list(champions))


def latest_use_of_sessions(table: Tables) -> dict[tuple[str, str], date]:
    found: dict[tuple[str, str], date] = {}
    for data in table("sessions.Session").values_list("session_data", flat=True).iterator():
        try:
            session = signing.loads(data, key="session", salt="session")
        except signing.BadSignature:
            continue
        for kind in session.keys() & {"guest", "_auth_user_id"} if "used_on" in session else ():
            key = kind, str(session[kind])
            found[key] = max(date.fromisoformat(session["used_on"]), found.get(key, date.min))
    return found


def date_owner(table: Tables, group: Any, sessions: dict[tuple[str, str], date]) -> None:
    moments: list[datetime | None] = [
        table("Group").filter(owner=group.owner).aggregate(at=Max("created_at"))["at"],
        table("Board").filter(player=group.owner).aggregate(at=Max("game__starts_at"))["at"],
    ]
    days = [sessions.get(("guest", str(group.owner_id)), date.min)]
    for account in table("Account").filter(player=group.owner):
        moments.append(account.last_login)
        days.append(sessions.get(("_auth_user_id", str(account.pk)), date.min))
    table("Player").filter(pk=group.owner_id).update(seen_on=max(*days, *(at.date() for at in moments if at)))


def backwards(apps: Any, schema_editor: Any) -> None:
    """Enough for the tests of older migrations. Operators go back by restoring the backup."""
    table = tables(apps, schema_editor)
    table("Game").exclude(unranked__in=("", "first_to_crack", "old_race")).update(ranked=False)
    table("Board").exclude(unranked__in=("", "first_to_crack", "old_race")).update(ranked=False)
    table("Record").update(best_game=Subquery(table("Board").filter(pk=OuterRef("best_board")).values("game")))
    for pupil in table("Pupil").all():
        table("Member").filter(pk=pupil.pk).update(key=pupil.key, card=pupil.card)


class Migration(migrations.Migration):
    dependencies = [("games", "0019_board_facts_and_group_history"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(forwards, backwards)]
