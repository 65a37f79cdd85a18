"""Giving finished boards their rows without luck and races their winners, off the live path and newest first.

What is still to do is stored, as the games without `has_figures`. Each step can safely be repeated.
"""

from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from games.coach.luck import Figures, Played, score_boards
from games.db import sql
from games.models import Board, Game
from games.models.record import month_of
from games.play.formats import kinds_with
from games.play.game.modes import was_cut_short
from games.play.state import PlayerKind
from games.queries.coaching import histories_of
from games.rules import is_settled
from games.store import records

GAMES_AT_A_TIME = 40
SECRETS_AT_A_TIME = 10_000_000  # one Extreme board, so that a hint or a bot's row never waits for long


class Batch(NamedTuple):
    boards: dict[int, Played]
    completed: list[int]  # the games that these boards are the last of


def next_batch() -> Batch | None:
    unscored = Game.objects.filter(ended_at__isnull=False, has_figures=False).order_by("-ended_at")
    games = list(unscored.values_list("pk", flat=True)[:GAMES_AT_A_TIME])
    if not games:
        return None
    boards = Board.objects.filter(game__in=games, row_count__gt=0, rows_without_luck=None)
    boards = boards.exclude(player__kind__in=(PlayerKind.BOT, PlayerKind.RECORDING)).exclude(
        kind__in=kinds_with("coached")
    )
    waiting = sorted(boards.select_related("game"), key=lambda board: games.index(board.game_id))
    chosen, secrets = [], 0
    while waiting and secrets + waiting[0].game.rules.secret_count <= SECRETS_AT_A_TIME:
        chosen.append(waiting.pop(0))
        secrets += chosen[-1].game.rules.secret_count
    histories, incomplete = histories_of([board.pk for board in chosen]), {board.game_id for board in waiting}
    played = {
        board.pk: Played(board.game.rules, histories[board.pk], board.free_rows, board.cut_short) for board in chosen
    }
    return Batch(played, [game for game in games if game not in incomplete])


@transaction.atomic
def save(batch: Batch, figures: list[Figures]) -> None:
    boards = Board.objects.filter(Q(game__in=batch.completed) | Q(pk__in=batch.boards))
    # Before the boards, as a merge or an erasure takes them.
    listed = records.lock_players(set(boards.values_list("player", flat=True)))
    fields = [Board._meta.get_field(name) for name in Figures._fields]
    if figures:
        sql.update(fields, [(*found, board) for board, found in zip(batch.boards, figures, strict=True)])  # type: ignore[arg-type]
    if counted := list(boards.for_skill().filter(player__in=listed).values_list("player", "level", "ended_at")):
        players, levels, ends = map(set, zip(*counted, strict=True))
        records.update_skills({player: listed[player] for player in players}, levels, set(map(month_of, ends)))
    if winners := _race_winners(batch.completed):
        Board.objects.filter(pk__in=winners).update(won_race=True)
    Game.objects.filter(pk__in=batch.completed).update(has_figures=True)


def score_all() -> None:
    """In this process, for a command."""
    while batch := next_batch():
        save(batch, score_boards(list(batch.boards.values())))


def _race_winners(game_ids: list[int]) -> list[int]:
    races = Game.objects.filter(pk__in=game_ids, kind__in=kinds_with("shared")).prefetch_related("boards")
    return [board.pk for game in races for board in game.boards.all() if _has_won_the_race(game, board)]


def _has_won_the_race(game: Game, board: Board) -> bool:
    if not (board.is_won and board.place == 1):
        return False
    rivals = [other.finish for other in game.boards.all() if other != board and not other.absent]
    cut_short = was_cut_short(game.mode, game.ending)
    return bool(rivals) and all(is_settled(board.finish, rival, cut_short=cut_short) for rival in rivals)
