"""A player's totals and history."""

from collections import Counter, defaultdict
from datetime import datetime
from statistics import mean
from typing import NamedTuple

from django.db.models import Sum

from games.models import Board, Player, Seat
from games.models.board import BoardQuerySet
from games.models.record import ALL_TIME
from games.privacy import Listing
from games.queries.names import Names
from games.queries.paging import Page, paginate
from games.rules import LEVELS, Status

HISTORY_PAGE_SIZE = 20
NAMED = 2
GAMES_FOR_A_STRENGTH = 10
GAMES_IN_A_TREND = 200


class LevelTotals(NamedTuple):
    """From the records, and so the same as on the leaderboards."""

    average: float | None  # of solo games
    wins_by_rows: Counter[int]  # of solo games and races


class Best(NamedTuple):
    rows: int
    slug: str
    seat: int


class Point(NamedTuple):
    ended_at: datetime
    rows_without_luck: float
    against_hints: int


class Played(NamedTuple):
    board: Board
    opponents: list[str]  # the first few
    more_opponents: int


def totals(player: Player, level: str) -> LevelTotals:
    average, wins_by_rows = None, Counter[int]()
    for record in player.records.filter(period=ALL_TIME, level=level):
        wins_by_rows.update({int(rows): wins for rows, wins in record.wins_by_rows.items()})
        average = record.rows_total / record.games if record.kind == "solo" else average
    return LevelTotals(average, wins_by_rows)


def races_won(boards: BoardQuerySet) -> int:
    return boards.filter(won_race=True, struck=False).count()


def matches_won(player: Player, viewer: Player | None) -> int:
    """A merged guest's seat stays behind where the player had one too."""
    seats = Seat.objects.filter(player__in=player.with_merged_guests(), matches_won__gt=0)
    seats = seats if viewer == player else seats.exclude(room__game__in_group=True)
    return seats.aggregate(won=Sum("matches_won"))["won"] or 0


def best_game(boards: BoardQuerySet) -> Best | None:
    """A personal best, wherever one is shown."""
    wins = boards.unaided().filter(status=Status.WON).order_by("row_count", "time_ms")
    best = wins.values_list("row_count", "game__slug", "seat").first()
    return Best(*best) if best else None


def trend(boards: BoardQuerySet) -> list[Point]:
    """The latest, oldest first."""
    latest = boards.for_trend().exclude(rows_without_luck=None).order_by("-ended_at")[:GAMES_IN_A_TREND]
    return [Point._make(point) for point in latest.values_list(*Point._fields)][::-1]


def usual_rows(player_id: int, level: str) -> float | None:
    """A game that was not cracked counts as on the leaderboards. One that was not finished does not count."""
    played = Board.objects.unaided().played().filter(player=player_id, level=level).exclude(status=Status.UNFINISHED)
    latest = played.order_by("-ended_at").values_list("status", "row_count")[:GAMES_FOR_A_STRENGTH]
    scores = [rows if status == Status.WON else LEVELS[level].rows + 1 for status, rows in latest]
    return mean(scores) if scores else None


def latest_level(player: Player | None) -> str:
    """Of the ranked ones."""
    played = Board.objects.filter(player=player, level__in=LEVELS).order_by("-game_id")
    return (played.values_list("level", flat=True).first() if player else None) or "easy"


def history(boards: BoardQuerySet, names: Names, page: int, size: int) -> Page[Played]:
    """Finished games, newest first."""
    found = paginate(boards.played().select_related("game").order_by("-game_id"), page, size)
    return found.convert(lambda shown: _with_opponents(shown, names))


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
