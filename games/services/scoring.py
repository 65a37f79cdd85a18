"""Giving finished boards their rows without luck, off the live path and newest first.

What is still to do is stored, as the games that are not `scored`. Each step can safely be repeated.
"""

from typing import NamedTuple

from django.db import transaction

from games.coach.luck import Played, score_boards
from games.db import sql
from games.models import Board, Game
from games.play.formats import kinds_with
from games.play.state import PlayerKind
from games.queries.coaching import histories_of
from games.store import records

GAMES_AT_A_TIME = 40
SECRETS_AT_A_TIME = 10_000_000  # one Extreme board, so that a hint or a bot's row never waits for long

Figures = list[tuple[float, int]]


class Batch(NamedTuple):
    boards: dict[int, Played]
    completed: list[int]  # the games that these boards are the last of


def next_batch() -> Batch | None:
    unscored = Game.objects.filter(ended_at__isnull=False, scored=False).order_by("-ended_at")
    games = list(unscored.values_list("pk", flat=True)[:GAMES_AT_A_TIME])
    if not games:
        return None
    boards = Board.objects.filter(game__in=games, row_count__gt=0, rows_without_luck=None)
    boards = boards.exclude(player__kind__in=(PlayerKind.BOT, PlayerKind.ECHO)).exclude(
        game__kind__in=kinds_with("coached")
    )
    waiting = sorted(boards.select_related("game"), key=lambda board: games.index(board.game_id))
    chosen, secrets = [], 0
    while waiting and secrets + waiting[0].game.rules.secret_count <= SECRETS_AT_A_TIME:
        chosen.append(waiting.pop(0))
        secrets += chosen[-1].game.rules.secret_count
    histories, incomplete = histories_of([board.pk for board in chosen]), {board.game_id for board in waiting}
    played = {board.pk: Played(board.game.rules, histories[board.pk], board.free_rows) for board in chosen}
    return Batch(played, [game for game in games if game not in incomplete])


def save(batch: Batch, figures: Figures) -> None:
    """In short transactions, since on SQLite each holds up every room."""
    fields = [Board._meta.get_field(name) for name in ("rows_without_luck", "against_hints")]
    if figures:
        with transaction.atomic():
            sql.update(fields, [(*found, board) for board, found in zip(batch.boards, figures, strict=True)])  # type: ignore[arg-type]
    counted = Board.objects.filter(game__in=batch.completed, game__kind__in=kinds_with("skill"), ranked=True)
    for player, level, ended_at in counted.values_list("player", "game__level", "game__ended_at"):
        assert ended_at
        records.update_skill(player, level, ended_at)
    Game.objects.filter(pk__in=batch.completed).update(scored=True)


def score_all() -> None:
    """In this process, for a command."""
    while batch := next_batch():
        save(batch, score_boards(list(batch.boards.values())))
