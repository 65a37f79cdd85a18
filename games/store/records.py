"""Keeping the leaderboards' summary rows in step with the boards."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.db import sql
from games.db.prepared import prepared
from games.models import Account, Board, Player, Record, Skill
from games.models.board import BoardQuerySet
from games.models.record import ALL_TIME, GAMES_FOR_AN_AVERAGE, month_of
from games.play.formats import FORMATS
from games.play.state import PlayerKind
from games.privacy import Listing
from games.queries.skill import skills_of
from games.rules import LEVELS, Status

_Records = dict[tuple[int, str, str, str], Record]


class _Counted(NamedTuple):
    id: int
    player: int
    kind: str
    level: str
    status: str
    row_count: int
    time_ms: int
    ended_at: datetime
    game__starts_at: datetime


def count_games(game_ids: Collection[int]) -> None:
    """Add games that have just ended, in the transaction that ends them."""
    boards = [_Counted(*board) for board in _counted_in(game_ids)] if game_ids else []
    if not boards:
        return
    listed = lock_players({board.player for board in boards})
    periods, levels = {ALL_TIME, *(month_of(board.ended_at) for board in boards)}, {board.level for board in boards}
    stored = _records_of(list(listed), periods, levels)
    records = {(record.player_id, record.period, record.level, record.kind): record for record in stored}
    for board in boards:
        _add(records, board, listed)
    sql.upsert(list(records.values()), ("player", "period", "level", "kind"))


@transaction.atomic
def rebuild(player_ids: Collection[int]) -> None:
    """Make these players' records and Skill again from their boards."""
    listed = lock_players(player_ids)
    records: _Records = {}
    for board in _counted(Board.objects.filter(player__in=player_ids)):
        _add(records, _Counted(*board), listed)
    Record.objects.filter(player__in=player_ids).delete()
    Record.objects.bulk_create(records.values())
    Skill.objects.filter(player__in=player_ids).delete()
    _save_skills(skills_of(listed), listed)


def update_skills(listed: dict[int, bool], levels: Collection[str], months: Collection[str]) -> None:
    """Of locked players, once games of those months have their figures."""
    this_month = month_of(timezone.now())
    skills = skills_of(listed, levels, only_month=this_month if set(months) == {this_month} else "")
    # Being too lucky reaches every month, so a change in it calls for them all.
    was_too_lucky = set(_too_lucky(list(listed)))
    changed = {one.player_id for one in skills if one.too_lucky != ((one.player_id, one.level) in was_too_lucky)}
    _save_skills(skills, listed)
    if changed:
        _save_skills(skills_of(changed, levels), listed)


@transaction.atomic
def update_listing(player_id: int) -> None:
    """Show or hide a player's records, after a change to their account."""
    is_listed = lock_players([player_id]).get(player_id, False)
    for model in (Record, Skill):
        model.objects.filter(player=player_id).update(listed=is_listed)


def lock_players(player_ids: Collection[int]) -> dict[int, bool]:
    """Stop two of a player's games from updating one record at once. Returns who is listed, without the deleted."""
    players = sql.select_among(Player, ("id", "kind"), player_ids, lock="")
    # Read after the lock is won, so as to see an account change that held it.
    listed = {one.player_id for one in sql.instances(Account, "player", player_ids) if one.listing == Listing.LISTED}
    return {pk: pk in listed for pk, kind in players if kind != PlayerKind.DELETED}


def _counted(boards: BoardQuerySet) -> QuerySet[Board, Any]:
    return boards.for_best_game().order_by("game_id").values_list(*_Counted._fields)


@prepared
def _counted_in(game_ids: Collection[int]) -> QuerySet[Board, Any]:
    return _counted(Board.objects.filter(game__in=game_ids))


@prepared
def _records_of(player_ids: list[int], periods: set[str], levels: set[str]) -> QuerySet[Record]:
    return Record.objects.filter(player__in=player_ids, period__in=periods, level__in=levels)


@prepared
def _too_lucky(player_ids: list[int]) -> QuerySet[Skill, Any]:
    return Skill.objects.filter(player__in=player_ids, period=ALL_TIME, too_lucky=True).values_list("player", "level")


def _save_skills(skills: list[Skill], listed: dict[int, bool]) -> None:
    for skill in skills:
        skill.listed = listed[skill.player_id]
    sql.upsert(skills, ("player", "period", "level"))


def _add(records: _Records, board: _Counted, listed: dict[int, bool]) -> None:
    if board.player not in listed:
        return
    allows, is_won = FORMATS[board.kind], board.status == Status.WON
    for period in (ALL_TIME, month_of(board.ended_at)):
        key = (board.player, period, board.level, str(allows.table))
        if key not in records:
            records[key] = Record(player_id=board.player, period=period, level=board.level, kind=str(allows.table))
        record = records[key]
        record.listed = listed[board.player]
        record.games += 1
        record.last_at = max(board.ended_at, record.last_at or board.ended_at)
        record.rows_total += board.row_count if is_won else LEVELS[board.level].rows + 1
        if allows.averaged and record.games >= GAMES_FOR_AN_AVERAGE:
            record.average = record.rows_total / record.games
        if is_won:
            _add_win(record, board)


def _add_win(record: Record, board: _Counted) -> None:
    rows = str(board.row_count)
    record.wins_by_rows[rows] = record.wins_by_rows.get(rows, 0) + 1
    result = (board.row_count, board.time_ms, board.game__starts_at + timedelta(milliseconds=board.time_ms))
    if record.best_rows is None or result < (record.best_rows, record.best_ms, record.best_at):
        record.best_rows, record.best_ms, record.best_at = result
        record.best_board_id = board.id
