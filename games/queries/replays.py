"""Finished games, as replays and downloads show them. Neither names the room."""

from dataclasses import asdict
from typing import Any, NamedTuple

from django.db.models import Prefetch, prefetch_related_objects
from django.utils import timezone

from games.models import Board, Game, Player, Row
from games.play.output.visibility import knows_secret, shown_places, visible
from games.queries import groups
from games.queries.paging import Page, paginate
from games.rules import Code, Guess, Hint
from games.rules.sides import one_for_each_side

BOARDS_A_PAGE = 6
GAMES_AT_A_TIME = 200

_ROWS: Any = Prefetch("rows", Row.objects.order_by("number"))


class ReplayRow(NamedTuple):
    pegs: Guess | None  # None while they are hidden from this viewer
    hint: Hint
    time_ms: int


class ReplayBoard(NamedTuple):
    board: Board
    place: int | None
    rows: list[ReplayRow]
    team: list[Board]  # its members' boards, in a team game


class Replay(NamedTuple):
    game: Game
    secret: Code | None
    boards: list[ReplayBoard]
    subject: ReplayBoard  # the one that the page steps through
    own_board: Board | None
    page: Page[Board]


def find_replay(game: Game, viewer: Player | None, page: int = 1, seat: int | None = None) -> Replay | None:
    """One page of its boards. That of `seat`, or else the viewer's own, is on the first whatever its place."""
    everyone, now = list(game.boards.select_related("seat__player", "player__account").order_by("pk")), timezone.now()
    if not everyone:  # its only pupils have been erased
        return None
    removed = {board.pk for board in everyone if board.seat.is_removed}
    places = shown_places({board.pk: board.place for board in everyone}, removed)
    own_board = next((board for board in everyone if board.player == viewer), None)

    everyone.sort(key=lambda board: (board.seat_id != seat, board != own_board, not board.row_count, places[board.pk]))
    members, everyone = sorted(everyone, key=lambda board: board.pk), _one_for_each_team(everyone, removed)
    shown = paginate(everyone, page, BOARDS_A_PAGE)
    boards = sorted(shown.items, key=lambda board: (places[board.pk], board.pk))
    prefetch_related_objects(list({everyone[0], *boards}), _ROWS)
    drawn, shares_code = [], groups.shares_daily_code(viewer, game)
    for board in (everyone[0], *boards):
        has_pegs = shares_code or visible(game, now, own=board == own_board).pegs
        rows = [ReplayRow(row.pegs if has_pegs else None, row.hint, row.time_ms) for row in board.rows.all()]
        placed = board.pk not in removed and (board.is_won or places[board.pk] != 1)
        team = [one for one in members if board.team is not None and one.team == board.team and one.pk not in removed]
        drawn.append(ReplayBoard(board, places[board.pk] if placed else None, rows, team))
    known = knows_secret(game, now, cracked=shares_code or (own_board is not None and own_board.is_won))
    return Replay(game, game.secret if known else None, drawn[1:], drawn[0], own_board, shown)


def _one_for_each_team(boards: list[Board], removed: set[int]) -> list[Board]:
    """A removed member's stands for their team only if no other does."""
    sides = set(one_for_each_side(sorted(boards, key=lambda board: board.pk in removed)))
    teams = [board.team for board in boards]
    return sorted((board for board in boards if board in sides), key=lambda board: teams.index(board.team))


def exported_games(player: Player, *, after: int) -> dict[int, dict[str, Any]]:
    """The next few of the player's own boards, open ones included, by their games' ids."""
    boards = player.boards.filter(game__gt=after).select_related("game").prefetch_related(_ROWS).order_by("game_id")
    return {board.game_id: _exported(board) for board in boards[:GAMES_AT_A_TIME]}


def _exported(board: Board) -> dict[str, Any]:
    game = board.game
    return {
        "replay": game.slug if game.is_over else None,
        "kind": game.kind,
        "level": game.level,
        "rules": asdict(game.rules),
        "mode": game.mode,
        "day": game.day,
        "started_at": game.starts_at,
        "ended_at": game.ended_at,
        "secret": game.secret if knows_secret(game, timezone.now(), cracked=board.is_won) else None,
        "status": board.status,
        "place": board.place,
        "team": board.team,
        "given": [{"pegs": pegs, **hint._asdict()} for pegs, hint in board.free_rows],
        "rows": [
            {"pegs": row.pegs, "exact": row.exact, "misplaced": row.misplaced, "time_ms": row.time_ms}
            for row in board.rows.all()
        ],
    }
