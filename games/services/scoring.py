"""Giving finished boards their rows without luck and races their winners, off the live path and newest first.

What is still to do is stored, as the games without `has_figures`. Each step can safely be repeated.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, Model, QuerySet

from games.coach.luck import Figures, Played, score_boards
from games.db import sql
from games.db.prepared import prepared
from games.models import Board, Game
from games.models.record import month_of
from games.play.formats import kinds_with
from games.play.game.modes import was_cut_short
from games.play.state import PlayerKind
from games.queries.coaching import histories_of
from games.rules import is_settled
from games.store import records
from games.store.due import Share

EVERYTHING = Share()
GAMES_AT_A_TIME = 40
SECRETS_AT_A_TIME = 10_000_000  # one Extreme board, so that a hint or a bot's row never waits for long


class Batch(NamedTuple):
    boards: dict[int, Played]
    completed: list[int]  # the games that these boards are the last of
    begun: set[int]  # all that they belong to


def next_batch(share: Share = EVERYTHING) -> Batch | None:
    games = _unscored(*share)
    if not games:
        return None
    waiting = sorted(_boards_to_score(games), key=lambda board: games.index(board.game_id))
    chosen, secrets = [], 0
    while waiting and secrets + waiting[0].game.rules.secret_count <= SECRETS_AT_A_TIME:
        chosen.append(waiting.pop(0))
        secrets += chosen[-1].game.rules.secret_count
    histories, incomplete = histories_of([board.pk for board in chosen]), {board.game_id for board in waiting}
    played = {
        board.pk: Played(board.game.rules, histories[board.pk], board.free_rows, board.cut_short) for board in chosen
    }
    return Batch(played, [game for game in games if game not in incomplete], {board.game_id for board in chosen})


@transaction.atomic
def save(batch: Batch, figures: list[Figures]) -> None:
    game_ids = {*batch.completed, *batch.begun}
    # Before the boards, as a merge or an erasure takes them.
    listed = records.lock_players(set(_players_of(game_ids)))
    _set(Board, Figures._fields, dict(zip(batch.boards, figures, strict=True)))
    if counted := _counted_for_skill(game_ids, list(listed)):
        players, levels, ends = map(set, zip(*counted, strict=True))
        records.update_skills({player: listed[player] for player in players}, levels, set(map(month_of, ends)))
    _set(Board, ["won_race"], dict.fromkeys(_race_winners(batch.completed), (True,)))
    _set(Game, ["has_figures"], dict.fromkeys(batch.completed, (True,)))


def backlog(share: Share = EVERYTHING) -> int:
    return _unscored_in(*share).count()


def score_all() -> None:
    """In this process, for a command."""
    while batch := next_batch():
        save(batch, score_boards(list(batch.boards.values())))


def _set(model: type[Model], names: Sequence[str], values_by_id: Mapping[int, Sequence[object]]) -> None:
    if values_by_id:
        fields: list[Any] = [model._meta.get_field(name) for name in names]
        sql.update(fields, [(*values, pk) for pk, values in values_by_id.items()])


def _race_winners(game_ids: list[int]) -> list[int]:
    races = defaultdict(list)
    for board in _boards_of_races(game_ids):
        races[board.game_id].append(board)
    return [board.pk for boards in races.values() for board in boards if _has_won_the_race(board, boards)]


def _has_won_the_race(board: Board, boards: list[Board]) -> bool:
    if not (board.is_won and board.place == 1):
        return False
    rivals = [other.finish for other in boards if other != board and not other.absent]
    cut_short = was_cut_short(board.game.mode, board.game.ending)
    return bool(rivals) and all(is_settled(board.finish, rival, cut_short=cut_short) for rival in rivals)


def _unscored_in(remainder: int, processes: int) -> QuerySet[Game]:
    games = Game.objects.filter(ended_at__isnull=False, has_figures=False)
    return games.alias(remainder=F("pk") % processes).filter(remainder=remainder)


@prepared
def _unscored(remainder: int, processes: int) -> QuerySet[Game, int]:
    return _unscored_in(remainder, processes).order_by("-ended_at").values_list("pk", flat=True)[:GAMES_AT_A_TIME]


@prepared
def _boards_to_score(game_ids: list[int]) -> QuerySet[Board]:
    boards = Board.objects.filter(game__in=game_ids, row_count__gt=0, rows_without_luck=None)
    people = boards.exclude(player__kind__in=(PlayerKind.BOT, PlayerKind.RECORDING))
    return people.exclude(kind__in=kinds_with("coached")).select_related("game")


@prepared
def _players_of(game_ids: set[int]) -> QuerySet[Board, int]:
    return Board.objects.filter(game__in=game_ids).values_list("player", flat=True)


@prepared
def _counted_for_skill(game_ids: set[int], player_ids: list[int]) -> QuerySet[Board, Any]:
    boards = Board.objects.for_skill().filter(game__in=game_ids, player__in=player_ids)
    return boards.values_list("player", "level", "ended_at")


@prepared
def _boards_of_races(game_ids: list[int]) -> QuerySet[Board]:
    return Board.objects.filter(game__in=game_ids, kind__in=kinds_with("shared"), team=None).select_related("game")
