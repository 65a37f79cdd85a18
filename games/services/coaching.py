"""Asking the coach. Each call blocks until its worker has answered."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import lru_cache
from secrets import randbits
from typing import TypeVar

import msgspec
from django.db import IntegrityError, connection
from django.db.models import Q

from games import limits
from games.coach import codes_left
from games.coach.puzzles import draw_fitting, make_puzzle
from games.coach.review import count_down, review
from games.models import Board, Player, Review
from games.play.formats import Kind
from games.queries.coaching import has_review, history_of
from games.rules import Guess, Hint, Level
from games.rules.levels import PRESETS
from games.rules.sides import one_for_each_side
from games.services import rooms
from games.store import quotas
from games.workers import adviser, reviewer

T = TypeVar("T")

RIVALS_IN_A_CHART = 5
FIRST_ROWS = 2
SLOW_FROM_SECRETS = 5000


def ensure_review(board: Board, asker: Hashable, *, only_first: bool = False) -> None:
    """Reviews this board, and counts the leading rivals' codes for its chart.

    Each of those is a job of its own, so that other people's reviews go between them.
    """
    level, history = board.game.rules, history_of(board)
    if only_first and len(history) > FIRST_ROWS and level.secret_count > SLOW_FROM_SECRETS:
        _review_first_rows(board, asker)
        return
    leaders = board.game.boards.filter(row_count__gt=0).exclude(pk=board.pk).order_by("place", "pk")
    sides = [other.pk for other in one_for_each_side(leaders) if board.team is None or other.team != board.team]
    uncounted = board.game.boards.filter(Q(review=None) | Q(review__counts=[]), pk__in=sides[:RIVALS_IN_A_CHART])
    rivals = {rival: history_of(rival) for rival in uncounted}
    is_reviewed = has_review(board)
    _release_connection()
    rows = None if is_reviewed else reviewer.run(asker, review, level, history, board.free_rows)
    counts = {
        rival: reviewer.run(asker, count_down, level, played, rival.free_rows) for rival, played in rivals.items()
    }
    for rival, found in counts.items():
        _store(rival, counts=found)
    if rows:
        counted = [rows[0].before, *(row.after for row in rows)]
        _store(board, counts=counted, rows=msgspec.to_builtins(rows), is_whole=True)


def advise(player_id: int, job: Callable[..., T], *arguments: object) -> T:
    quotas.spend(limits.COACH_QUESTIONS, player_id)
    _release_connection()
    return adviser.run(player_id, job, *arguments)


@lru_cache(maxsize=1000)
def codes_left_of_a_rival(level: Level, history: tuple[tuple[Guess, Hint], ...]) -> int:
    """Counted once, however many are watching. All who watch take one turn between them."""
    _release_connection()
    return adviser.run("watchers", codes_left, level, history)


def deal_puzzle(player: Player, level: str, custom: Level | None, difficulty: str) -> str:
    """Returns its room's code."""
    if code := rooms.open_puzzle(player, level, custom, difficulty):
        return code
    quotas.spend(limits.PUZZLES, player.pk)
    _release_connection()
    # Not the adviser: this can take seconds, which a hint or a bot's row must not wait for.
    secret, rows, grade = reviewer.run(player.pk, make_puzzle, custom or PRESETS[level], difficulty, randbits(64))
    return rooms.start_from_position(player, level, custom, Kind.PUZZLE, secret, rows, grade)


def try_again(player: Player, board: Board, row: int) -> str:
    """From just before that row, with any code that fits what was known then."""
    game, known = board.game, [*board.free_rows, *history_of(board)[: row - 1]]
    secret = advise(player.pk, draw_fitting, game.rules, known, randbits(64))
    given = tuple(tuple(pegs) for pegs, _ in known)
    return rooms.start_from_position(player, game.level, game.custom, Kind.RETRY, secret, given)


def _review_first_rows(board: Board, asker: Hashable) -> None:
    history = history_of(board)
    _release_connection()
    rows = msgspec.to_builtins(reviewer.run(asker, review, board.game.rules, history, board.free_rows, FIRST_ROWS))
    _store(board, rows=rows)


def _store(board: Board, **findings: object) -> None:
    with suppress(IntegrityError):  # the board was a pupil's, and has been erased meanwhile
        Review.objects.get_or_create(board=board, defaults={"counts": []})
    Review.objects.filter(board=board, is_whole=False).update(**findings)


def _release_connection() -> None:
    """A class that waits for its reviews must not hold the whole pool."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()
