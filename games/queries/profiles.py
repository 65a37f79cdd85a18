"""A player's totals and history."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count, F, Min, Q

from games.models import Board, Player, Record
from games.models.record import ALL_TIME
from games.play.formats import FORMATS, Kind
from games.rules import LEVELS, Status

HISTORY_PAGE_SIZE = 20


class LevelTotals(NamedTuple):
    level: str
    games: int
    wins: int
    best: Record | None
    average: float | None  # of solo games, as on the leaderboard
    wins_by_rows: Counter[int]
    races_won: int


class HeadToHead(NamedTuple):
    ahead: int
    behind: int
    level: int


def totals_by_level(player: Player) -> list[LevelTotals]:
    records = list(player.records.filter(period=ALL_TIME).select_related("best_game"))
    return [_totals(level, [record for record in records if record.level == level]) for level in LEVELS]


def fewest_rows_before(player_id: int, level: str, game_id: int) -> int | None:
    """In the player's other wins on this level, without the coach's help or a head start."""
    unaided = [kind for kind, allows in FORMATS.items() if not allows.coached]
    wins = Board.objects.filter(
        player=player_id, status=Status.WON, given="", game__level=level, game__kind__in=unaided
    )
    fewest: int | None = wins.exclude(game=game_id).aggregate(fewest=Min("row_count"))["fewest"]
    return fewest


def head_to_head(viewer: Player, rival: Player) -> HeadToHead:
    """How often the viewer finished ahead of the rival, behind them, and level with them."""
    shared = Board.objects.finished().filter(player=viewer, game__boards__player=rival)
    theirs = F("game__boards__place")
    return HeadToHead(
        **shared.aggregate(
            ahead=Count("pk", filter=Q(place__lt=theirs)),
            behind=Count("pk", filter=Q(place__gt=theirs)),
            level=Count("pk", filter=Q(place=theirs)),
        )
    )


def history(player: Player, page: int) -> tuple[list[Board], bool]:
    """One page of finished games, newest first, and whether there is another."""
    skipped = (page - 1) * HISTORY_PAGE_SIZE
    played = player.boards.finished().filter(row_count__gt=0).order_by("-game_id")
    ids = list(played.values_list("pk", flat=True)[skipped : skipped + HISTORY_PAGE_SIZE + 1])
    boards = Board.objects.filter(pk__in=ids[:HISTORY_PAGE_SIZE]).select_related("game").order_by("-game_id")
    return list(boards), len(ids) > HISTORY_PAGE_SIZE


def _totals(level: str, records: list[Record]) -> LevelTotals:
    wins_by_rows: Counter[int] = Counter()
    for record in records:
        wins_by_rows.update({int(rows): wins for rows, wins in record.wins_by_rows.items()})
    solo = next((record for record in records if record.kind == Kind.SOLO), None)
    with_wins = [record for record in records if record.best_rows]
    return LevelTotals(
        level=level,
        games=sum(record.games for record in records),
        wins=wins_by_rows.total(),
        best=min(with_wins, key=lambda record: (record.best_rows, record.best_ms), default=None),
        average=solo.rows_total / solo.games if solo else None,
        wins_by_rows=wins_by_rows,
        races_won=sum(record.firsts for record in records if record.kind == Kind.RACE),
    )
