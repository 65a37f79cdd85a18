"""Brings what earlier releases stored into line with the rules on names, absence, dailies and matches."""

import json
from datetime import UTC, datetime, time, timedelta
from typing import Any

from django.core import signing
from django.db import migrations
from django.db.models import F, OuterRef, Q, Subquery

from games.privacy import made_up_name

SHARED = ("race", "public")


def mend(apps: Any, schema_editor: Any) -> None:
    def table(name: str) -> Any:
        return apps.get_model(name).objects.using(schema_editor.connection.alias)

    rooms, seats, games, boards = (table(f"games.{name}") for name in ("Room", "Seat", "Game", "Board"))
    hide_names(rooms, seats)
    keep_names_played_under(seats, games, boards)
    unplayed = boards.filter(game__kind__in=SHARED, game__mode="fewest_rows", status="unfinished", row_count=0)
    unplayed.exclude(player__kind="bot").update(absent=True)
    take_back_unsettled_wins(boards, table("games.Record"))
    end_dailies_with_their_dates(games)
    place_finished_matches(rooms, seats)
    free_sessions_from_the_key(table("sessions.Session"))


def hide_names(rooms: Any, seats: Any) -> None:
    rooms.filter(kind="public").update(among_strangers=True)
    listed = Q(player__account__is_active=True, player__account__opted_out=False)
    before_strangers = Q(room__kind="public", player__kind__in=("guest", "account")) & ~listed
    for seat in list(seats.filter(before_strangers | Q(player__account__hidden=True)).exclude(name="")):
        seats.filter(pk=seat.pk).update(name=made_up_name(seat.player_id))


def keep_names_played_under(seats: Any, games: Any, boards: Any) -> None:
    def name_of(field: str) -> Any:
        return Subquery(seats.filter(pk=OuterRef(field)).values("name"))

    guests = boards.filter(game__kind__in=SHARED, place__isnull=False, player__kind="guest", seat__player=F("player"))
    guests.update(name=name_of("seat"))
    games.filter(ended_at__isnull=False, setter__player__kind="guest").update(setter_name=name_of("setter"))


def take_back_unsettled_wins(boards: Any, records: Any) -> None:
    """A race is not won against someone absent, or who could still have used fewer rows when it was stopped."""
    stopped = boards.filter(status="unfinished", game__kind__in=SHARED).values("game")
    wins = boards.filter(game__in=stopped, game__struck=False, status="won", place=1, ranked=True)
    for win in list(wins.select_related("game")):
        game = win.game
        rivals = list(boards.filter(game=game, absent=False).exclude(pk=win.pk))
        cut_short = game.ending == "host" or (game.ending, game.mode) == ("finished", "fewest_rows")
        could_win = any(rival.status == "unfinished" and rival.row_count + 1 < win.row_count for rival in rivals)
        if not rivals or (cut_short and could_win):
            periods = ("all", game.ended_at.astimezone(UTC).strftime("%Y-%m"))
            counted = records.filter(player=win.player_id, level=game.level, kind="race", period__in=periods)
            counted.filter(firsts__gt=0).update(firsts=F("firsts") - 1)


def end_dailies_with_their_dates(games: Any) -> None:
    abandoned = games.filter(day__isnull=False, ending="quiet")
    for day in set(abandoned.values_list("day", flat=True)):
        over_everywhere = datetime.combine(day + timedelta(days=1), time(12), UTC)
        abandoned.filter(day=day).update(ending="time_limit", ended_at=over_everywhere)


def place_finished_matches(rooms: Any, seats: Any) -> None:
    for room in list(rooms.filter(series__contains='"winners"')):
        series = json.loads(room.series)
        winners, saved = series.pop("winners"), series.get("rows_saved", {})
        ranked = seats.filter(Q(status="seated") | Q(pk__in=winners), pk__in=saved)
        scores = {seat.pk: (seat.pk in winners, seat.points, saved[str(seat.pk)]) for seat in ranked}
        series["places"] = {
            seat: 1 if score[0] else 1 + sum(other > score for other in scores.values())
            for seat, score in scores.items()
        }
        rooms.filter(pk=room.pk).update(series=json.dumps(series))


def free_sessions_from_the_key(sessions: Any) -> None:
    signer = signing.TimestampSigner(key="session", salt="session")
    for key, data in list(sessions.values_list("session_key", "session_data")):
        sessions.filter(pk=key).update(session_data=signer.sign(data.partition(":")[0]))


class Migration(migrations.Migration):
    dependencies = [("games", "0009_names_merges_and_absence"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(mend, migrations.RunPython.noop)]
