"""Skill records, as the boards make them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta

from django.db.models import QuerySet

from games.models import Board, Record
from games.models.record import ALL_TIME, SKILL, month_of
from games.play.formats import kinds_with
from games.rules.skill import GAMES_COUNTED, skill

Figure = tuple[datetime, float]  # a game's end, and its rows without luck


def latest_records(player_id: int, level: str, moment: datetime) -> list[Record]:
    """For all time, and for the month of that moment."""
    figures = _counted().filter(player=player_id, game__level=level).values_list("game__ended_at", "rows_without_luck")
    begins = moment.astimezone(UTC).replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    ends = (begins + timedelta(days=32)).replace(day=1)
    periods = {ALL_TIME: figures, month_of(moment): figures.filter(game__ended_at__gte=begins, game__ended_at__lt=ends)}
    found = {period: list(some[: GAMES_COUNTED + 1]) for period, some in periods.items()}
    return [_record(player_id, level, period, latest) for period, latest in found.items() if latest]  # type: ignore[arg-type]


def all_records(player_ids: Collection[int]) -> list[Record]:
    found = defaultdict(list)
    boards = _counted().filter(player__in=player_ids)
    for player, level, ended_at, rows in boards.values_list(
        "player", "game__level", "game__ended_at", "rows_without_luck"
    ):
        assert ended_at is not None
        assert rows is not None
        for period in (ALL_TIME, month_of(ended_at)):
            found[player, level, period].append((ended_at, rows))
    return [_record(*key, figures) for key, figures in found.items()]


def _counted() -> QuerySet[Board]:
    boards = Board.objects.filter(ranked=True, rows_without_luck__isnull=False)
    return boards.filter(game__kind__in=kinds_with("skill"), game__struck=False).order_by("-game__ended_at", "-game_id")


def _record(player_id: int, level: str, period: str, newest_first: Sequence[Figure]) -> Record:
    rows = [rows for _, rows in newest_first]
    return Record(
        player_id=player_id,
        level=level,
        kind=SKILL,
        period=period,
        games=min(len(rows), GAMES_COUNTED),
        average=skill(level, rows),
        average_before=skill(level, rows[1:]),
        last_at=newest_first[0][0],
    )
