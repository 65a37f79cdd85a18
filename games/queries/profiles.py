"""A player's totals and history."""

from collections import Counter, defaultdict
from statistics import mean
from typing import NamedTuple

from django.db.models import F, QuerySet, Sum

from games.models import Board, Player, Record, Seat
from games.models.record import ALL_TIME, SKILL
from games.play.formats import Kind, kinds_with
from games.privacy import Listing
from games.queries.names import Names
from games.rules import LEVELS, Status

HISTORY_PAGE_SIZE = 20
NAMED = 2
GAMES_FOR_A_STRENGTH = 10


class LevelTotals(NamedTuple):
    """From the records, and so the same as on the leaderboards."""

    skill: float | None
    average: float | None  # of solo games
    best_rows: int | None  # of solo games and races
    wins_by_rows: Counter[int]  # likewise


class Best(NamedTuple):
    rows: int
    slug: str


class Played(NamedTuple):
    board: Board
    opponents: list[str]  # the first few
    more_opponents: int


def totals(player: Player, level: str) -> LevelTotals:
    return _totals(list(player.records.filter(period=ALL_TIME, level=level)))


def races_won(player: Player) -> int:
    return player.boards.filter(won_race=True, game__struck=False).count()


def matches_won(player: Player) -> int:
    """A merged guest's seat stays behind where the player had one too."""
    seats = Seat.objects.filter(player__in=[player.pk, *player.merged_guests.values_list("pk", flat=True)])
    return seats.filter(matches_won__gt=0).aggregate(won=Sum("matches_won"))["won"] or 0


def best_game(player_id: int, level: str, *, apart_from: int = 0, at_most: int | None = None) -> Best | None:
    """Their personal best, wherever one is shown. Knowing that it is `at_most` some rows spares most of the search."""
    wins = _unaided().filter(player=player_id, game__level=level, status=Status.WON).exclude(game=apart_from)
    wins = wins.filter(row_count__lte=at_most) if at_most else wins
    best = wins.order_by("row_count", "time_ms").values_list("row_count", "game__slug").first()
    return Best(*best) if best else None


def is_unaided(board_id: int) -> bool:
    return _unaided().filter(pk=board_id).exists()


def usual_rows(player_id: int, level: str) -> float | None:
    """A game that was not cracked counts as on the leaderboards. One that was cut short does not count."""
    played = _unaided().filter(player=player_id, game__level=level, row_count__gt=0)
    played = played.exclude(status__in=(Status.PLAYING, Status.UNFINISHED))
    latest = played.order_by("-game_id").values_list("status", "row_count")[:GAMES_FOR_A_STRENGTH]
    scores = [rows if status == Status.WON else LEVELS[level].rows + 1 for status, rows in latest]
    return mean(scores) if scores else None


def latest_level(player: Player | None) -> str:
    """Of the ranked ones."""
    played = Board.objects.filter(player=player, game__level__in=LEVELS).order_by("-game_id")
    return (played.values_list("game__level", flat=True).first() if player else None) or "easy"


def history(player: Player, page: int, names: Names, size: int = HISTORY_PAGE_SIZE) -> tuple[list[Played], bool]:
    """One page of finished games, newest first, and whether there is another."""
    skipped = (page - 1) * size
    played = player.boards.finished().filter(row_count__gt=0).order_by("-game_id")
    if not names.is_viewer(player):
        played = played.filter(game__room__group=None)
    ids = list(played.values_list("pk", flat=True)[skipped : skipped + size + 1])
    boards = list(Board.objects.filter(pk__in=ids[:size]).select_related("game").order_by("-game_id"))
    return _with_opponents(boards, names), len(ids) > size


def _with_opponents(boards: list[Board], names: Names) -> list[Played]:
    """A game's setter comes first, and then the other boards in order of place."""
    games = {board.game_id: board.game for board in boards}
    others = Board.objects.filter(game__in=games, absent=False).exclude(pk__in=[board.pk for board in boards])
    by_game = defaultdict(list)
    for game_id, board_id in others.order_by("place", "pk").values_list("game_id", "pk"):
        by_game[game_id].append(board_id)
    leaders = [board_id for found in by_game.values() for board_id in found[:NAMED]]
    named = Board.objects.select_related("seat__player__account", "player__account").in_bulk(leaders)
    unlisted = [board.seat.player_id for board in named.values() if board.seat.player.listing != Listing.LISTED]
    names.look_up(players=unlisted, rooms=[game.room_id for game in games.values() if game.format.hosted])

    played = []
    for board in boards:
        game = board.game
        opponents = [names.of_setter(game)] if game.setter_id and not game.drawn else []
        more = len(opponents) + len(by_game[game.pk]) - NAMED
        for board_id in by_game[game.pk][: NAMED - len(opponents)]:
            named[board_id].game = game
            opponents.append(names.of_board(named[board_id]))
        played.append(Played(board, opponents, max(0, more)))
    return played


def _unaided() -> QuerySet[Board]:
    """Without the coach's help or a head start, and with no reason to think that they knew the code."""
    kinds = kinds_with("coached", False)
    boards = Board.objects.filter(given=(), game__kind__in=kinds)
    return boards.filter(ranked=F("game__ranked"), game__struck=False, game__room__code_seen=False)


def _totals(records: list[Record]) -> LevelTotals:
    by_kind = {record.kind: record for record in records}
    skill, solo = by_kind.get(SKILL), by_kind.get(Kind.SOLO)
    wins_by_rows: Counter[int] = Counter()
    for record in records:
        wins_by_rows.update({int(rows): wins for rows, wins in record.wins_by_rows.items()})
    return LevelTotals(
        wins_by_rows=wins_by_rows,
        skill=skill.average if skill else None,
        average=solo.rows_total / solo.games if solo else None,
        best_rows=min((record.best_rows for record in records if record.best_rows), default=None),
    )
