"""Finished games, as replays and downloads show them. Neither names the room."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils import timezone

from games.models import Board, Game, Player, Row
from games.play.sight import knows_secret, sight
from games.rules import Code, Guess, Hint, read_code, read_pegs


class ReplayRow(NamedTuple):
    pegs: Guess | None  # None while they are hidden from this viewer
    hint: Hint
    time_ms: int


class ReplayBoard(NamedTuple):
    board: Board
    rows: list[ReplayRow]


class Replay(NamedTuple):
    game: Game
    secret: Code | None
    boards: list[ReplayBoard]
    own_board: Board | None


def find_replay(slug: str, viewer: Player | None) -> Replay | None:
    game = Game.objects.filter(slug=slug, ended_at__isnull=False).first() if slug.isalnum() else None
    if game is None:
        return None
    rows, now = defaultdict(list), timezone.now()
    for row in Row.objects.filter(board__game=game).order_by("number"):
        rows[row.board_id].append(row)
    boards = []
    for board in game.boards.select_related("seat", "player").order_by("place", "pk"):
        shown = sight(game, now, own=board.player == viewer).pegs
        drawn = [ReplayRow(read_pegs(row.pegs) if shown else None, row.hint, row.time_ms) for row in rows[board.pk]]
        boards.append(ReplayBoard(board, drawn))
    own_board = next((board for board, _ in boards if board.player == viewer), None)
    known = knows_secret(game, now, cracked=own_board is not None and own_board.is_won)
    return Replay(game, read_code(game.secret) if known else None, boards, own_board)


def exported_games(player: Player) -> Iterator[dict[str, Any]]:
    """The player's own boards, open ones included."""
    boards = player.boards.select_related("game").prefetch_related("rows").order_by("game_id")
    for board in boards.iterator(chunk_size=500):
        game = board.game
        yield {
            "replay": game.slug if game.is_over else None,
            "kind": game.kind,
            "level": game.level,
            "mode": game.mode,
            "started_at": game.starts_at,
            "ended_at": game.ended_at,
            "secret": read_code(game.secret) if knows_secret(game, timezone.now(), cracked=board.is_won) else None,
            "status": board.status,
            "place": board.place,
            "rows": [
                {"pegs": read_pegs(row.pegs), "exact": row.exact, "misplaced": row.misplaced, "time_ms": row.time_ms}
                for row in sorted(board.rows.all(), key=lambda row: row.number)
            ],
        }
