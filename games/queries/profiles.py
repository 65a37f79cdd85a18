"""A player's totals and history."""

from collections import Counter, defaultdict
from itertools import chain
from statistics import mean
from typing import NamedTuple

from django.db.models import Min, QuerySet

from games.models import Board, Game, Player, Record
from games.models.record import ALL_TIME
from games.play.formats import Kind, kinds_with
from games.play.state import is_struck_off
from games.rules import LEVELS, Status

HISTORY_PAGE_SIZE = 20
NAMED = 2
GAMES_FOR_A_STRENGTH = 10


class LevelTotals(NamedTuple):
    level: str
    games: int
    wins: int
    best: Record | None
    average: float | None  # of solo games, as on the leaderboard
    wins_by_rows: Counter[int]
    races_won: int


class Played(NamedTuple):
    board: Board
    opponents: list[str]  # the first few, where "" is someone who is no longer named
    more_opponents: int


def totals_by_level(player: Player) -> list[LevelTotals]:
    records = list(player.records.filter(period=ALL_TIME).select_related("best_game"))
    return [_totals(level, [record for record in records if record.level == level]) for level in LEVELS]


def fewest_rows_before(player_id: int, level: str, game_id: int) -> int | None:
    wins = _unaided(player_id, level).filter(status=Status.WON)
    fewest: int | None = wins.exclude(game=game_id).aggregate(fewest=Min("row_count"))["fewest"]
    return fewest


def usual_rows(player_id: int, level: str) -> float | None:
    """A game that was not cracked counts as on the leaderboards. One that was cut short does not count."""
    played = _unaided(player_id, level).filter(row_count__gt=0).exclude(status__in=(Status.PLAYING, Status.UNFINISHED))
    latest = played.order_by("-game_id").values_list("status", "row_count")[:GAMES_FOR_A_STRENGTH]
    scores = [rows if status == Status.WON else LEVELS[level].rows + 1 for status, rows in latest]
    return mean(scores) if scores else None


def latest_level(player: Player | None) -> str:
    """Of the ranked ones."""
    played = Board.objects.filter(player=player, game__level__in=LEVELS).order_by("-game_id")
    return (played.values_list("game__level", flat=True).first() if player else None) or "easy"


def history(player: Player, page: int) -> tuple[list[Played], bool]:
    """One page of finished games, newest first, and whether there is another."""
    skipped = (page - 1) * HISTORY_PAGE_SIZE
    played = player.boards.finished().filter(row_count__gt=0).order_by("-game_id")
    ids = list(played.values_list("pk", flat=True)[skipped : skipped + HISTORY_PAGE_SIZE + 1])
    boards = list(Board.objects.filter(pk__in=ids[:HISTORY_PAGE_SIZE]).select_related("game").order_by("-game_id"))
    names = _opponents(boards)
    described = [
        Played(board, names[board.game_id][:NAMED], max(0, len(names[board.game_id]) - NAMED)) for board in boards
    ]
    return described, len(ids) > HISTORY_PAGE_SIZE


def _opponents(boards: list[Board]) -> defaultdict[int, list[str]]:
    """By game: its setter, and then the other boards in order of place."""
    games = [board.game_id for board in boards]
    setters = Game.objects.filter(pk__in=games, setter__isnull=False)
    others = Board.objects.filter(game__in=games).exclude(pk__in=[board.pk for board in boards]).order_by("place")
    names = defaultdict(list)
    for game, name, status, kind in chain(
        setters.values_list("pk", "setter__name", "setter__status", "setter__player__kind"),
        others.values_list("game_id", "seat__name", "seat__status", "seat__player__kind"),
    ):
        names[game].append("" if is_struck_off(status, kind) else name)
    return names


def _unaided(player_id: int, level: str) -> QuerySet[Board]:
    """Without the coach's help or a head start."""
    kinds = kinds_with("coached", False)
    return Board.objects.filter(player=player_id, given="", game__level=level, game__kind__in=kinds)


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
