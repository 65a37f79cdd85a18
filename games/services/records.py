"""Keeping the leaderboards' summary rows in step with the boards."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction

from games.models import Board, Game, Player, Record, Room
from games.models.record import ALL_TIME, GAMES_FOR_AN_AVERAGE, month_of

RANKED_KINDS = (Room.Kind.SOLO, Room.Kind.RACE)

_Key = tuple[int, str, str, str]
_KEY_FIELDS = ["player", "period", "level", "kind"]
_SUMMARY_FIELDS = [field.name for field in Record._meta.concrete_fields if field.name not in ("id", *_KEY_FIELDS)]


def count_game(game: Game, boards: list[Board]) -> None:
    """Add a game that has just ended, in the transaction that ends it."""
    counted = [board for board in boards if _counts(game, board)]
    if not counted:
        return
    listed = _lock_players([board.player_id for board in counted])
    stored = Record.objects.filter(player__in=listed, level=game.level, kind=game.kind, period__in=_periods(game))
    records = {(record.player_id, record.period, record.level, record.kind): record for record in stored}
    for board in counted:
        _add(records, game, board, listed=listed[board.player_id])
    for record in records.values():
        record.pk = None  # lets one upsert write new and old rows alike
    Record.objects.bulk_create(
        records.values(), update_conflicts=True, unique_fields=_KEY_FIELDS, update_fields=_SUMMARY_FIELDS
    )


@transaction.atomic
def rebuild(player_ids: Collection[int]) -> None:
    """Make these players' records again from their boards."""
    listed = _lock_players(player_ids)
    records: dict[_Key, Record] = {}
    finished = Board.objects.filter(player__in=player_ids, place__isnull=False).select_related("game")
    for board in finished.order_by("game_id").iterator():
        if _counts(board.game, board):
            _add(records, board.game, board, listed=listed[board.player_id])
    Record.objects.filter(player__in=player_ids).delete()
    Record.objects.bulk_create(records.values())


@transaction.atomic
def update_listing(player_id: int) -> None:
    """Show or hide a player's records, after a change to their account."""
    Record.objects.filter(player=player_id).update(listed=_lock_players([player_id])[player_id])


@transaction.atomic
def set_struck(game: Game, *, struck: bool) -> None:
    Game.objects.filter(pk=game.pk).update(struck=struck)
    rebuild(list(game.boards.values_list("player_id", flat=True)))


def _counts(game: Game, board: Board) -> bool:
    return game.kind in RANKED_KINDS and not game.struck and board.ranked and board.row_count > 0


def _periods(game: Game) -> tuple[str, str]:
    assert game.ended_at
    return ALL_TIME, month_of(game.ended_at)


def _lock_players(player_ids: Collection[int]) -> dict[int, bool]:
    """Stop two of a player's games from updating one record at once. Returns who is listed."""
    players = Player.objects.filter(pk__in=player_ids)
    ids = list(players.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
    # Read after the lock is won, so as to see an account change that held it.
    return dict.fromkeys(ids, False) | dict.fromkeys(players.listed().values_list("pk", flat=True), True)


def _add(records: dict[_Key, Record], game: Game, board: Board, *, listed: bool) -> None:
    assert game.ended_at
    for period in _periods(game):
        key = (board.player_id, period, game.level, game.kind)
        if key not in records:
            records[key] = Record(player_id=board.player_id, period=period, level=game.level, kind=game.kind)
        record = records[key]
        record.listed = listed
        record.games += 1
        record.last_at = max(game.ended_at, record.last_at or game.ended_at)
        record.rows_total += board.row_count if board.is_won else game.rules.rows + 1
        if game.kind == Room.Kind.SOLO and record.games >= GAMES_FOR_AN_AVERAGE:
            record.average = record.rows_total / record.games
        if board.is_won:
            _add_win(record, game, board)


def _add_win(record: Record, game: Game, board: Board) -> None:
    rows = str(board.row_count)
    record.wins_by_rows[rows] = record.wins_by_rows.get(rows, 0) + 1
    record.firsts += board.place == 1
    result = (board.row_count, board.time_ms, game.starts_at + timedelta(milliseconds=board.time_ms))
    if record.best_rows is None or result < (record.best_rows, record.best_ms, record.best_at):
        record.best_rows, record.best_ms, record.best_at = result
        record.best_game_id = game.pk
