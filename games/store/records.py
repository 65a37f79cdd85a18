"""Keeping the leaderboards' summary rows in step with the boards."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.db import transaction

from games import models
from games.db import sql
from games.models import Record
from games.models.record import ALL_TIME, GAMES_FOR_AN_AVERAGE, SKILL, month_of
from games.play import state
from games.play.formats import FORMATS
from games.privacy import Listing
from games.queries import skill

# As the engine has just ended them, or as they are read back.
Game = state.Game | models.Game
Board = state.Board | models.Board

_Records = dict[tuple[int, str, str, str], Record]
_KEY = ("player", "period", "level", "kind")


def count_games(games: Sequence[state.Game]) -> None:
    """Add games that have just ended, in the transaction that ends them."""
    counted = [(game, board) for game in games for board in game.boards.values() if _counts(game, board)]
    if not counted:
        return
    listed = _lock_players({board.player.id for _, board in counted})
    periods = {period for game, _ in counted for period in _periods(game)}
    levels = {game.level for game, _ in counted}
    stored = Record.objects.filter(player__in=listed, period__in=periods, level__in=levels).exclude(kind=SKILL)
    records = {(record.player_id, record.period, record.level, record.kind): record for record in stored}
    for game, board in counted:
        _add(records, game, board, board.player.id, listed)
    sql.upsert(list(records.values()), _KEY)


@transaction.atomic
def rebuild(player_ids: Collection[int]) -> None:
    """Make these players' records again from their boards."""
    listed = _lock_players(player_ids)
    records: _Records = {}
    finished = models.Board.objects.finished().filter(player__in=player_ids, game__struck=False)
    for board in finished.select_related("game").order_by("game_id").iterator():
        if _counts(board.game, board):
            _add(records, board.game, board, board.player_id, listed)
    Record.objects.filter(player__in=player_ids).delete()
    Record.objects.bulk_create([*records.values(), *_with_listing(skill.all_records(player_ids), listed)])


@transaction.atomic
def update_skill(player_id: int, level: str, ended_at: datetime) -> None:
    """Once a game that ended then has its rows without luck."""
    listed = _lock_players([player_id])
    sql.upsert(_with_listing(skill.latest_records(player_id, level, ended_at), listed), _KEY)


@transaction.atomic
def update_listing(player_id: int) -> None:
    """Show or hide a player's records, after a change to their account."""
    Record.objects.filter(player=player_id).update(listed=_lock_players([player_id]).get(player_id, False))


@transaction.atomic
def set_struck(game_id: int, *, struck: bool) -> None:
    models.Game.objects.filter(pk=game_id).update(struck=struck)
    rebuild(list(models.Board.objects.filter(game=game_id).values_list("player_id", flat=True)))


def _counts(game: Game, board: Board) -> bool:
    return FORMATS[game.kind].ranked and board.ranked and board.row_count > 0


def _periods(game: Game) -> tuple[str, str]:
    assert game.ended_at
    return ALL_TIME, month_of(game.ended_at)


def _lock_players(player_ids: Collection[int]) -> dict[int, bool]:
    """Stop two of a player's games from updating one record at once. Returns who is listed, without the deleted."""
    players = sql.select_among(models.Player, ("id", "kind"), player_ids, lock="")
    # Read after the lock is won, so as to see an account change that held it.
    listed = {
        one.player_id for one in sql.instances(models.Account, "player", player_ids) if one.listing == Listing.LISTED
    }
    return {pk: pk in listed for pk, kind in players if kind != state.PlayerKind.DELETED}


def _with_listing(records: list[Record], listed: dict[int, bool]) -> list[Record]:
    for record in records:
        record.listed = listed.get(record.player_id, False)
    return [record for record in records if record.player_id in listed]


def _add(records: _Records, game: Game, board: Board, player_id: int, listed: dict[int, bool]) -> None:
    assert game.ended_at
    if player_id not in listed:
        return
    table = str(FORMATS[game.kind].table)
    for period in _periods(game):
        key = (player_id, period, game.level, table)
        if key not in records:
            records[key] = Record(player_id=player_id, period=period, level=game.level, kind=table)
        record = records[key]
        record.listed = listed[player_id]
        record.games += 1
        record.last_at = max(game.ended_at, record.last_at or game.ended_at)
        record.rows_total += board.row_count if board.is_won else game.rules.rows + 1
        if FORMATS[game.kind].averaged and record.games >= GAMES_FOR_AN_AVERAGE:
            record.average = record.rows_total / record.games
        if board.is_won:
            _add_win(record, game, board)


def _add_win(record: Record, game: Game, board: Board) -> None:
    rows = str(board.row_count)
    record.wins_by_rows[rows] = record.wins_by_rows.get(rows, 0) + 1
    result = (board.row_count, board.time_ms, game.starts_at + timedelta(milliseconds=board.time_ms))
    if record.best_rows is None or result < (record.best_rows, record.best_ms, record.best_at):
        record.best_rows, record.best_ms, record.best_at = result
        record.best_game_id = game.id
