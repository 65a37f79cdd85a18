"""A player's totals and history."""

from collections import Counter, defaultdict
from datetime import datetime
from statistics import mean
from typing import Any, NamedTuple

from django.db.models import QuerySet, Sum

from games.db.prepared import first, prepared
from games.models import Board, Player, Seat, Trophy
from games.models.record import ALL_TIME
from games.privacy import Listing
from games.queries.names import Names
from games.queries.paging import Page, paginate
from games.rules import LEVELS, Status

HISTORY_PAGE_SIZE = 20
LATEST_GAMES = 3
TROPHIES_SHOWN = 48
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


def races_won(player: Player, viewer: Player | None) -> int:
    return Board.objects.on_profile(player.pk, viewer == player).filter(won_race=True, struck=False).count()


def matches_won(player: Player, viewer: Player | None) -> int:
    """A merged guest's seat stays behind where the player had one too."""
    seats = Seat.objects.filter(player__in=player.with_merged_guests(), matches_won__gt=0)
    seats = seats if viewer == player else seats.exclude(room__game__in_group=True)
    return seats.aggregate(won=Sum("matches_won"))["won"] or 0


def best_game(player_id: int, level: str, *, is_own: bool = True, other_than: int = 0) -> Best | None:
    """A personal best, wherever one is shown. `other_than` is a board."""
    best = first(_best_wins(player_id, is_own, level, other_than))
    return Best(*best) if best else None


def is_unaided(board_id: int) -> bool:
    return bool(_unaided(board_id))


def trend(player: Player, viewer: Player | None, level: str) -> list[Point]:
    """The latest, oldest first."""
    return [Point._make(point) for point in reversed(_latest_points(player.pk, viewer == player, level))]


def usual_rows(player_id: int, level: str) -> float | None:
    """A game that was not cracked counts as on the leaderboards. One that was not finished does not count."""
    played = Board.objects.unaided().played().filter(player=player_id, level=level).exclude(status=Status.UNFINISHED)
    latest = played.order_by("-ended_at").values_list("status", "row_count")[:GAMES_FOR_A_STRENGTH]
    scores = [rows if status == Status.WON else LEVELS[level].rows + 1 for status, rows in latest]
    return mean(scores) if scores else None


def latest_level(player: Player | None) -> str:
    """Of the ranked ones."""
    return (first(_latest_levels(player.pk)) if player else None) or "easy"


def history(player: Player, viewer: Player | None, names: Names, page: int) -> Page[Played]:
    """Finished games, newest first."""
    found = paginate(_played(player.pk, viewer == player), page, HISTORY_PAGE_SIZE)
    return found.convert(lambda shown: _with_opponents(shown, names))


def latest_games(player: Player, viewer: Player | None, names: Names) -> Page[Played]:
    found = paginate(_latest_played(player.pk, viewer == player), 1, LATEST_GAMES)
    return found.convert(lambda shown: _with_opponents(shown, names))


@prepared
def trophies_of(player_id: int) -> QuerySet[Trophy]:
    return Trophy.objects.filter(player=player_id).order_by("-month", "place")[:TROPHIES_SHOWN]


def _with_opponents(boards: list[Board], names: Names) -> list[Played]:
    """A game's setter comes first, and then the other boards in order of place."""
    games = {board.game_id: board.game for board in boards}
    by_game = defaultdict(list)
    for game_id, board_id in _other_boards(list(games), [board.pk for board in boards]):
        by_game[game_id].append(board_id)
    leaders = [board_id for found in by_game.values() for board_id in found[:NAMED]]
    named = {board.pk: board for board in _with_their_people(leaders)}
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


def _played(player_id: int, is_own: bool) -> QuerySet[Board]:
    return Board.objects.on_profile(player_id, is_own).played().select_related("game").order_by("-game_id")


@prepared
def _latest_played(player_id: int, is_own: bool) -> QuerySet[Board]:
    return _played(player_id, is_own)[: LATEST_GAMES + 1]


@prepared
def _other_boards(game_ids: list[int], own_ids: list[int]) -> QuerySet[Board, Any]:
    others = Board.objects.filter(game__in=game_ids, absent=False).exclude(pk__in=own_ids)
    return others.order_by("place", "pk").values_list("game_id", "pk")


@prepared
def _with_their_people(board_ids: list[int]) -> QuerySet[Board]:
    return Board.objects.filter(pk__in=board_ids).select_related("seat__player__account", "player__account")


@prepared
def _best_wins(player_id: int, is_own: bool, level: str, other_than: int) -> QuerySet[Board, Any]:
    wins = Board.objects.on_profile(player_id, is_own).unaided().filter(level=level, status=Status.WON)
    return (
        wins.exclude(pk=other_than).order_by("row_count", "time_ms").values_list("row_count", "game__slug", "seat")[:1]
    )


@prepared
def _unaided(board_id: int) -> QuerySet[Board, int]:
    return Board.objects.unaided().filter(pk=board_id).values_list("pk", flat=True)


@prepared
def _latest_points(player_id: int, is_own: bool, level: str) -> QuerySet[Board, Any]:
    boards = Board.objects.on_profile(player_id, is_own).for_trend().filter(level=level).exclude(rows_without_luck=None)
    return boards.order_by("-ended_at").values_list(*Point._fields)[:GAMES_IN_A_TREND]


@prepared
def _latest_levels(player_id: int) -> QuerySet[Board, str]:
    played = Board.objects.filter(player=player_id, level__in=LEVELS).order_by("-game_id")
    return played.values_list("level", flat=True)[:1]
